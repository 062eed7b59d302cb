// Pictures of one step of the chip. They only draw what the step says.

import { squareName, type Board } from "./board";
import { html, part, svg } from "./dom";
import type { Field, Signal, Step } from "./protocol";

function wire(board: Board, signal: Signal, style: string): SVGElement[] {
  const [[x1, y1], [x2, y2]] = [board.centre(signal.from), board.centre(signal.to)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  // It starts and ends clear of the pieces.
  const at = (distance: number): [number, number] => [x1 + ((x2 - x1) * distance) / length, y1 + ((y2 - y1) * distance) / length];
  const [start, [cx, cy]] = [at(0.3), at(length - 0.24)];
  return [
    svg("path", { class: `wire ${signal.kind} ${style}`, d: `M${start.join(" ")}L${cx} ${cy}` }),
    svg("circle", { class: `terminal ${style}`, cx, cy, r: 0.055 }),
  ];
}

function badge(board: Board, square: number, priority: number): SVGElement {
  const [x, y] = board.centre(square);
  return svg(
    "g",
    { class: "priority", "data-at": squareName(square), transform: `translate(${x + 0.31} ${y - 0.31}) scale(.01)` },
    svg("circle", { r: 16 }),
    svg("text", { y: 8 }, String(priority)),
  );
}

export function drawArray(board: Board, step: Step): void {
  const priorities = step.priorities ?? [];
  board.draw("marks", [
    ...(step.masked ?? []).map((square) => board.square(square, "masked")),
    ...(step.victim === undefined ? [] : [board.square(step.victim, "victim")]),
    ...(step.winner === undefined ? [] : [board.square(step.winner, "winner")]),
  ]);
  board.draw("arrows", [
    ...(step.signals ?? []).flatMap((signal) => wire(board, signal, step.operation === "find-aggressor" ? "back" : "out")),
    ...(step.answers ?? []).flatMap((signal) => wire(board, signal, "back")),
    ...priorities.flatMap((priority, square) => (priority > 0 ? [badge(board, square, priority)] : [])),
    ...(step.move ? [board.arrow(step.move.from, step.move.to, step.legal ? "best" : "illegal")] : []),
  ]);
}

/** The seats are at the bottom, and each level passes on the better of two. */
export function arbiterTree(step: Step): SVGElement[] {
  const levels = step.tree ?? [];
  const place = (level: number, index: number): [number, number] => [8 + (index + 0.5) * 2 ** level * 7, 136 - 20.5 * level];
  const priority = (square: number): number => step.priorities?.[square] ?? 0;
  const style = (square: number, level: number): Record<string, string> => ({
    class: square === step.winner ? `won level-${level}` : priority(square) > 0 ? "applies" : "",
  });
  const wires: SVGElement[] = [];
  const nodes: SVGElement[] = [];
  levels.forEach((winners, level) =>
    winners.forEach((square, index) => {
      const [x, y] = place(level, index);
      if (level + 1 < levels.length) {
        const [upX, upY] = place(level + 1, index >> 1);
        wires.push(svg("path", { ...style(square, level), d: `M${x} ${y}V${upY}H${upX}` }));
      }
      const title = svg("title", {}, `${squareName(square)}: priority ${priority(square)}`);
      const node = svg("g", { ...style(square, level), transform: `translate(${x} ${y})` }, title);
      if (priority(square) > 0 && (level > 1 || square === step.winner)) {
        node.append(svg("rect", { x: -12, y: -7, width: 24, height: 14, rx: 4 }), svg("text", { y: 3.2 }, `${squareName(square)}:${priority(square)}`));
      } else {
        node.append(svg("circle", { r: 2.4 }));
      }
      nodes.push(node);
    }),
  );
  const onTop = (a: SVGElement, b: SVGElement): number => Number(a.classList.contains("won")) - Number(b.classList.contains("won"));
  return [...wires.sort(onTop), ...nodes.sort(onTop)];
}

/** The bits that differ from the step before are marked. Each field is a button, which tells its meaning and keeps the focus. */
export function showMoveWord(fields: Field[], word: number, before: number): void {
  const row = part("word");
  fields.forEach((field, i) => {
    const box = (row.children[i] as HTMLElement | undefined) ?? row.appendChild(html("button", { "aria-label": field.name }));
    const bits = Array.from({ length: field.width }, (_, n) => field.low + field.width - 1 - n).map((bit) =>
      html("i", { class: `${(word >>> bit) & 1 ? "set" : ""} ${((word ^ before) >>> bit) & 1 ? "changed" : ""}` }, String((word >>> bit) & 1)),
    );
    // A name of two words gives its initials, to fit under one bit.
    box.replaceChildren(html("span", {}, ...bits), html("small", {}, field.name.toLowerCase().replace(/^(.).*_(.).*/, "$1$2")));
    box.style.gridColumn = `span ${field.width}`;
    const explain = (): string => (part("field").textContent = `${field.name} is ${(word >>> field.low) & (2 ** field.width - 1)}. ${field.doc.replaceAll("`", "")}.`);
    box.onfocus = box.onclick = box.onpointerenter = explain;
    if (part("field").textContent?.startsWith(`${field.name} is`)) explain();
  });
}
