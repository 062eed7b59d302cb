// All text reaches the page through these, as text nodes, so none is ever read as markup.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId<E extends Element>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);

export function button(id: string, onClick: () => void): HTMLButtonElement {
  const element = byId(id, HTMLButtonElement);
  element.onclick = onClick;
  return element;
}

export function onSubmit(id: string, act: () => void): void {
  byId(id, HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

export function setOptions(menu: HTMLSelectElement, names: string[], chosen: number): void {
  menu.replaceChildren();
  names.forEach((name, i) => menu.append(html("option", { value: i }, name)));
  menu.selectedIndex = chosen >= 0 && chosen < names.length ? chosen : 0;
}

/** Shows an error, or for none clears it. */
export function complain(id: string, error?: unknown): void {
  const text = error instanceof Error ? error.message : String(error ?? "");
  part(id).textContent = text.charAt(0).toUpperCase() + text.slice(1);
}

/** Scrolls a list, but never the page, to one of its items. */
export function reveal(list: HTMLElement, item: Element | null): void {
  if (item instanceof HTMLElement) list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

export function download(name: string, pgn: string): void {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Opens a dialog, and tells the value of the button that closes it, or "" for Escape or a tap outside it. */
export function ask(dialog: HTMLDialogElement, onAnswer: (value: string) => void): void {
  for (const choice of dialog.querySelectorAll("button")) choice.onclick = () => dialog.close(choice.value);
  dialog.onpointerdown = (event) => event.target === dialog && dialog.close();
  dialog.returnValue = "";
  dialog.onclose = () => onAnswer(dialog.returnValue);
  dialog.showModal();
}
