import type { Annotated, GameRecord, Mark, Move, Score, Start } from "./protocol";

/** The start of a game, or the position after a move. Its first child is the main continuation. */
export class Node {
  readonly children: Node[] = [];
  /** What a review has found: the score here, and of the move that led here. */
  review: { score?: Score; mark?: Mark; better?: Move[] } = {};

  /** The ply counts from White's first move, and is that of the next move. */
  constructor(
    readonly ply: number,
    readonly parent?: Node,
    readonly move?: Omit<Annotated, "variations">,
  ) {}

  /** The nodes from the first move to this one. */
  path(): Node[] {
    const nodes: Node[] = [];
    for (let node: Node = this; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The main continuation from here. */
  line(): Node[] {
    const nodes: Node[] = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  end(): Node {
    return this.line().at(-1) ?? this;
  }

  /** The side lines that branch off instead of this move, if it is the main one. */
  alternatives(): Node[] {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** Follows a move that is there already, and otherwise adds it. */
  play({ uci, san }: Move): Node {
    return this.children.find((child) => child.move?.uci === uci) ?? this.append({ uci, san });
  }

  append(move: Node["move"]): Node {
    const child = new Node(this.ply + 1, this, move);
    this.children.push(child);
    return child;
  }

  isMainLine(): boolean {
    return this.path().every((node) => node.parent?.children[0] === node);
  }

  /** Makes the line through this node the main one. */
  promote(): void {
    for (const node of this.path()) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  remove(): void {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }
}

function graft(at: Node, line: Annotated[]): void {
  for (const { variations = [], ...move } of line) {
    const next = at.append(move);
    for (const variation of variations) graft(at, variation);
    at = next;
  }
}

function lineFrom(first?: Node): Annotated[] {
  return (first ? [first, ...first.line()] : []).flatMap((node) => (node.move ? [{ ...node.move, variations: node.alternatives().map(lineFrom) }] : []));
}

/** A game with its side lines, for Play and Analyse alike. It knows no rules: every move comes from the server. */
export class GameTree {
  readonly root: Node;

  constructor(
    readonly start: Start,
    line: Annotated[],
    readonly comments: string[] = [],
  ) {
    this.root = new Node(start.firstPly);
    graft(this.root, line);
  }

  record(node: Node): GameRecord {
    return { fen: this.start.fen, chess960: this.start.chess960, moves: node.path().map(({ move }) => move?.uci ?? "") };
  }

  /** The whole tree, as the constructor takes it. */
  line(): Annotated[] {
    return lineFrom(this.root.children[0]);
  }

  /** A node as the child to take at each ply. */
  address(node: Node): number[] {
    return node.path().map((step) => step.parent?.children.indexOf(step) ?? 0);
  }

  at(address: number[]): Node {
    return address.reduce((node, i) => node.children[i] ?? node, this.root);
  }
}
