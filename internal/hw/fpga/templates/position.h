/* What the drivers of the gatechess chips know of chess, in freestanding C99: FEN, and how a move changes the board.
 * SPDX-License-Identifier: MIT */
#ifndef GATECHESS_POSITION_H
#define GATECHESS_POSITION_H

#include <stdint.h>

/* The piece codes of every chip. */
enum { CHESS_PAWN = 1, CHESS_KNIGHT, CHESS_BISHOP, CHESS_ROOK, CHESS_QUEEN, CHESS_KING, CHESS_BLACK = 8 };
enum { CHESS_FIFTY_MOVES = 100, CHESS_NO_SQUARE = 64 };

#define CHESS_START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
#define CHESS_LETTERS " PNBRQK  pnbrqk"

struct chess_position {
  uint8_t board[64]; /* from a1 */
  uint8_t black;     /* is to move */
  uint8_t castling;  /* the rights qkQK */
  uint8_t rooks[4];  /* their squares, from bit 0 */
  uint8_t ep;        /* 8 plus the file of a pawn that can be taken en passant, or 0 */
  uint8_t clock;     /* plies since a capture or a pawn move, up to 100 */
};

/* Castling is the king's move onto its rook. */
struct chess_move {
  unsigned from, to, promotion;
};

static inline unsigned chess_index_of(const char *text, char c) {
  unsigned i = 0;
  while (text[i] && text[i] != c) i++;
  return i;
}

static inline unsigned chess_square_of(const char *name) {
  return name[0] >= 'a' && name[0] <= 'h' && name[1] >= '1' && name[1] <= '8' ? 8u * (name[1] - '1') + (name[0] - 'a') : (unsigned)CHESS_NO_SQUARE;
}

/* A word of the register RANKS. */
static inline uint32_t chess_rank(const struct chess_position *p, unsigned word) {
  uint32_t pieces = 0;
  for (unsigned file = 0; file < 8; file++) pieces = pieces << 4 | p->board[56 - 8 * word + file];
  return pieces;
}

/* Notes a double step on that file, if the side to move has a pawn beside it. */
static inline void chess_set_ep(struct chess_position *p, unsigned file) {
  unsigned pawn = (p->black ? 24 : 32) + file, ours = CHESS_PAWN | p->black * CHESS_BLACK;
  int beside = (file > 0 && p->board[pawn - 1] == ours) || (file < 7 && p->board[pawn + 1] == ours);
  p->ep = beside && p->board[pawn] == (ours ^ CHESS_BLACK) ? 8 | file : 0;
}

/* ---- Moves */

static inline int chess_castles(const struct chess_position *p, struct chess_move m) {
  return (p->board[m.from] & 7) == CHESS_KING && p->board[m.to] == (CHESS_ROOK | p->black * CHESS_BLACK);
}

static inline void chess_make(struct chess_position *p, struct chess_move m) {
  unsigned piece = p->board[m.from], victim = p->board[m.to], is_pawn = (piece & 7) == CHESS_PAWN, castles = chess_castles(p, m);
  p->clock = is_pawn || (victim && !castles) ? 0 : p->clock + (p->clock < CHESS_FIFTY_MOVES);
  for (unsigned right = 0; right < 4; right++) {
    if (m.from == p->rooks[right] || m.to == p->rooks[right] || piece == (CHESS_KING | right / 2 * CHESS_BLACK)) p->castling &= ~(1u << right);
  }
  p->board[m.from] = p->board[m.to] = 0;
  if (castles) {
    p->board[(m.from & 56) + (m.to > m.from ? 6 : 2)] = piece;
    p->board[(m.from & 56) + (m.to > m.from ? 5 : 3)] = victim;
  } else {
    if (is_pawn && (m.from & 7) != (m.to & 7) && !victim) p->board[m.to ^ 8] = 0;
    p->board[m.to] = m.promotion ? (piece & CHESS_BLACK) | m.promotion : piece;
  }
  p->black ^= 1;
  p->ep = 0;
  if (is_pawn && (m.from ^ m.to) == 16) chess_set_ep(p, m.from & 7);
}

static inline int chess_promotes(const struct chess_position *p, struct chess_move m) {
  return (p->board[m.from] & 7) == CHESS_PAWN && m.to / 8 % 7 == 0;
}

/* Takes the king's step of two squares for castling too. */
static inline struct chess_move chess_move_of(const struct chess_position *p, unsigned from, unsigned to) {
  struct chess_move m = {from, to, 0};
  if ((p->board[from] & 7) == CHESS_KING && (to == from + 2 || to == from - 2) && !chess_castles(p, m)) m.to = p->rooks[2 * p->black + (to < from)];
  return m;
}

/* Reads UCI notation, and returns 0 for what cannot be a move. It does not test that the move is legal. */
static inline int chess_read_move(const struct chess_position *p, const char *text, struct chess_move *m) {
  unsigned from = chess_square_of(text), to = from < CHESS_NO_SQUARE ? chess_square_of(text + 2) : from;
  if (to == CHESS_NO_SQUARE || !p->board[from] || p->board[from] >> 3 != p->black) return 0;
  *m = chess_move_of(p, from, to);
  if (p->board[m->to] && !chess_castles(p, *m) && (p->board[m->to] >> 3 == p->black || (p->board[m->to] & 7) == CHESS_KING)) return 0;
  if (chess_promotes(p, *m)) m->promotion = CHESS_KNIGHT + chess_index_of("nbrq", text[4]);
  return m->promotion <= CHESS_QUEEN;
}

static inline void chess_write_move(const struct chess_position *p, struct chess_move m, int chess960, char text[6]) {
  if (chess_castles(p, m) && !chess960) m.to = m.to > m.from ? m.from + 2 : m.from - 2;
  text[0] = 'a' + m.from % 8, text[1] = '1' + m.from / 8, text[2] = 'a' + m.to % 8, text[3] = '1' + m.to / 8;
  text[4] = m.promotion ? CHESS_LETTERS[CHESS_BLACK | m.promotion] : 0, text[5] = 0;
}

/* ---- FEN */

static inline const char *chess_skip_spaces(const char *text) {
  while (*text == ' ' || *text == '\t') text++;
  return text;
}

/* Returns the text after the board, or 0. */
static inline const char *chess_read_board(struct chess_position *p, const char *text) {
  unsigned kings[2] = {0, 0}, men[2] = {0, 0};
  for (int rank = 7; rank >= 0; rank--) {
    unsigned file = 0;
    for (; file < 8; text++) {
      unsigned piece = chess_index_of(CHESS_LETTERS, *text);
      if (*text >= '1' && *text <= '8') {
        file += *text - '0';
      } else if (piece == 0 || !CHESS_LETTERS[piece] || ((piece & 7) == CHESS_PAWN && rank % 7 == 0) || ++men[piece >> 3] > 16) {
        return 0;
      } else {
        kings[piece >> 3] += (piece & 7) == CHESS_KING;
        p->board[8 * rank + file++] = piece;
      }
    }
    if (file != 8 || (rank > 0 && *text++ != '/')) return 0;
  }
  return kings[0] == 1 && kings[1] == 1 ? text : 0;
}

/* A right whose king or rook is not at home is dropped. In Chess960, K and Q name the outermost rooks, and a file's letter any other. */
static inline int chess_read_right(struct chess_position *p, char letter, int chess960) {
  unsigned black = letter >= 'a', home = 56 * black, own_rook = CHESS_ROOK | black * CHESS_BLACK, king = 0, file;
  char upper = black ? letter - ('a' - 'A') : letter;
  while (king < 8 && p->board[home + king] != (CHESS_KING | black * CHESS_BLACK)) king++;
  if (upper == 'K' || upper == 'Q') {
    file = upper == 'K' ? 7 : 0;
    while (chess960 && king < 8 && file != king && p->board[home + file] != own_rook) file += file < king ? 1 : -1;
  } else if (chess960 && upper >= 'A' && upper <= 'H') {
    file = upper - 'A';
  } else {
    return letter == '-';
  }
  if (p->board[home + file] == own_rook && (chess960 ? king < 8 : king == 4)) {
    p->castling |= 1u << (2 * black + (file < king));
    p->rooks[2 * black + (file < king)] = home + file;
  }
  return 1;
}

/* Returns 0, and leaves the position as it was, if the text is no FEN. */
static inline int chess_read_fen(struct chess_position *position, const char *fen, int chess960) {
  struct chess_position p = {{0}, 0, 0, {7, 0, 63, 56}, 0, 0};
  if (!(fen = chess_read_board(&p, chess_skip_spaces(fen)))) return 0;
  fen = chess_skip_spaces(fen);
  if (*fen != 'w' && *fen != 'b') return 0;
  p.black = *fen == 'b';
  for (fen = chess_skip_spaces(fen + 1); *fen > ' '; fen++) {
    if (!chess_read_right(&p, *fen, chess960)) return 0;
  }
  fen = chess_skip_spaces(fen);
  if (chess_square_of(fen) < CHESS_NO_SQUARE) chess_set_ep(&p, chess_square_of(fen) & 7);
  else if (*fen > ' ' && *fen != '-') return 0;
  while (*fen > ' ') fen++;
  for (fen = chess_skip_spaces(fen); *fen >= '0' && *fen <= '9'; fen++) {
    unsigned clock = 10u * p.clock + (*fen - '0');
    p.clock = clock < CHESS_FIFTY_MOVES ? clock : (unsigned)CHESS_FIFTY_MOVES;
  }
  *position = p;
  return 1;
}

#endif
