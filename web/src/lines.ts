import { html, part } from "./dom";
import type { Move, Search } from "./protocol";
import { lineText, scoreText } from "./sheet";

function row(): HTMLElement {
  const toggle = html("button", { class: "expand", "aria-label": "Show the whole line", "aria-expanded": "false" });
  toggle.onclick = () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true"));
  return html("li", {}, html("button", { class: "line" }), toggle);
}

/** Shows a search's best lines. The rows stay from one depth to the next, so that a click on one is not lost. */
export function showLines(lines: Search["lines"], ply: number, onPlay: (move: Move) => void): void {
  const list = part("lines");
  while (list.childElementCount < lines.length) list.append(row());
  [...list.children].forEach((item, i) => {
    const [line, text] = [lines[i], item.firstElementChild as HTMLElement];
    item.toggleAttribute("hidden", !line);
    if (!line) return;
    text.replaceChildren(html("b", {}, scoreText(line.score)), ` ${lineText(line.moves, ply)}`);
    text.onclick = () => line.moves[0] && onPlay(line.moves[0]);
  });
}
