// The part of cm-chessboard that the page uses. The package has no types of its own.
declare module "cm-chessboard/src/Chessboard.js" {
  export interface MoveInput {
    type: "moveInputStarted" | "movingOverSquare" | "validateMoveInput" | "moveInputCanceled" | "moveInputFinished";
    squareFrom?: string;
    squareTo?: string;
  }
  export class Chessboard {
    constructor(element: HTMLElement, props: object);
    setPosition(fen: string, animated: boolean): Promise<void>;
    setOrientation(color: "w" | "b"): Promise<void>;
    getPosition(): string;
    enableMoveInput(handler: (event: MoveInput) => boolean): void;
    cancelMoveInput(): void;
  }
}
