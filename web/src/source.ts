import { Latest, type Connection } from "./connection";
import { button, byId, complain, html, onSubmit, part, select, setOptions } from "./dom";
import type { Loaded } from "./protocol";
import { loadAnalysis, saveAnalysis, savePlace, startingPlace, type Place } from "./saved";
import { GameTree, type Node } from "./tree";

/** Chess files are often Windows-1252. */
function decode(bytes: ArrayBuffer): string {
  const mark = new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 1))[0];
  try {
    return new TextDecoder(mark === 0xff ? "utf-16le" : mark === 0xfe ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The text under analysis, and its menu of games. A text that cannot be loaded changes nothing. */
export class Source {
  loaded: Loaded | undefined;
  private readonly box = byId("source", HTMLTextAreaElement);
  private readonly loading = new Latest();
  private text = "";
  private place = startingPlace();
  private stored = false;
  private before: [string, Place] | undefined;

  constructor(
    private readonly server: Connection,
    private readonly onGame: (tree: GameTree, node: Node) => void,
  ) {
    select("game-number").onchange = () => void this.load(this.text, { ...this.place, index: select("game-number").selectedIndex, address: [] });
    onSubmit("load", () => this.open(this.box.value));
    button("unload", () => this.before && void this.load(...this.before));
    const picker = byId("file", HTMLInputElement);
    picker.onchange = () => void this.read(picker.files?.[0]).then(() => (picker.value = ""));
    button("open-file", () => picker.click());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.receive(event, event.dataTransfer));
    addEventListener("paste", (event) => document.body.dataset.view === "analyse" && this.receive(event, event.clipboardData));
    const [text, place] = loadAnalysis();
    void this.load(text, place).then(() => this.loaded || void this.load("", startingPlace()));
  }

  /** Comes to the view with a FEN or a PGN. */
  open(text: string): void {
    this.box.value = text;
    location.hash = "#analyse";
    if (text.trim() === "") complain("load-error", "there is nothing to load: paste a FEN or a PGN");
    else void this.load(text, text === this.text ? this.place : startingPlace());
  }

  /** Stores where the user stands, and with a change the game too. */
  keep(tree: GameTree, node: Node, changed: boolean): void {
    this.place.address = tree.address(node);
    if (changed) this.place.changed[this.place.index] = tree.line();
    this.stored = this.stored ? savePlace(this.place) : saveAnalysis(this.text, this.place);
    part("analysis-unsaved").hidden = this.stored;
  }

  private receive(event: Event, data: DataTransfer | null): void {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (!file && event.target instanceof HTMLInputElement) return; // it takes the text itself
    event.preventDefault();
    if (file) void this.read(file);
    else if (text) this.open(text);
  }

  private async read(file?: File): Promise<void> {
    if (!file) return;
    location.hash = "#analyse";
    if (file.size > this.server.offer.maxMessage) return complain("load-error", `${file.name} is larger than the server takes: cut out the game that you want`);
    try {
      const text = decode(await file.arrayBuffer());
      if (text.includes("\0") || text.trim() === "") throw new Error(`${file.name} is no FEN or PGN`);
      this.open(text);
    } catch (error) {
      complain("load-error", error);
    }
  }

  /** The empty text is the start position. */
  private async load(text: string, place: Place): Promise<void> {
    try {
      const loaded = await this.server.ask("load", { text: text || "startpos", index: place.index }, this.loading.next());
      const fault = loaded.games[place.index]?.fault;
      if (fault && text === this.text) throw new Error(fault);
      complain("load-error", fault && `game ${place.index + 1}: ${fault}`);
      if (text !== this.text && this.loaded) this.before = [this.text, this.place];
      this.stored &&= text === this.text;
      [this.text, this.box.value, this.place, this.loaded] = [text, text, { ...place, index: loaded.index }, loaded];
      this.show(loaded);
      const tree = new GameTree(loaded, place.changed[loaded.index] ?? loaded.tree.line, loaded.tree.comments);
      this.onGame(tree, tree.at(place.address));
    } catch (error) {
      complain("load-error", error);
      select("game-number").selectedIndex = this.place.index;
    }
  }

  private show({ games, index, tags }: Loaded): void {
    if (document.activeElement === this.box || document.activeElement === select("game-number")) (document.activeElement as HTMLElement).blur(); // for the arrow keys
    setOptions(select("game-number"), games.map(({ title }, i) => `${i + 1} of ${games.length}${title && ": "}${title}`), index);
    select("game-number").hidden = games.length < 2;
    part("unload").hidden = !this.before;
    const known = tags.filter(([name, value]) => /[^?.*-]/.test(value) && !["FEN", "SetUp"].includes(name));
    part("tags").replaceChildren(...known.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
  }
}
