/* A driver for the gatechess chip belle. SPDX-License-Identifier: MIT */
#include "belle_driver.h"

#include "belle.h"
#include "belle_setup.h"

enum { LAZY_MARGIN = 80, FIFTY_MOVES = 100, LINE_PLIES = 16 };

static const char letters[] = " PNBRQK  pnbrqk";
/* By castling right, from bit 0. */
static const uint8_t rook_squares[4] = {7, 0, 63, 56};

static uint32_t get(struct belle *chip, uint32_t address) { return chip->read(chip->context, address); }
static void put(struct belle *chip, uint32_t address, uint32_t value) { chip->write(chip->context, address, value); }
static uint32_t phase_of(uint32_t status) { return status & BELLE_STATUS_PHASE_MASK; }

static unsigned index_of(const char *text, char c) {
  unsigned i = 0;
  while (text[i] && text[i] != c) i++;
  return i;
}

/* Returns 64 for a name that is no square's. */
static unsigned square_of(const char *name) {
  return name[0] >= 'a' && name[0] <= 'h' && name[1] >= '1' && name[1] <= '8' ? 8u * (name[1] - '1') + (name[0] - 'a') : 64;
}

/* ---- Positions */

static void drop_lost_rights(struct belle_position *p) {
  for (unsigned right = 0; right < 4; right++) {
    unsigned colour = right < 2 ? 0 : BELLE_BLACK, rook = rook_squares[right];
    if (p->board[rook] != (colour | BELLE_ROOK) || p->board[(rook & 56) + 4] != (colour | BELLE_KING)) p->castling &= ~(1u << right);
  }
}

/* Notes a double step on that file, if the side to move has a pawn beside it. */
static void set_passer(struct belle_position *p, unsigned file) {
  unsigned pawn = (p->black ? 24 : 32) + file, ours = BELLE_PAWN | p->black * BELLE_BLACK;
  int beside = (file > 0 && p->board[pawn - 1] == ours) || (file < 7 && p->board[pawn + 1] == ours);
  p->passer = beside && p->board[pawn] == (ours ^ BELLE_BLACK) ? 8 | file : 0;
}

static void make(struct belle_position *p, unsigned from, unsigned to, unsigned promotion) {
  unsigned piece = p->board[from], is_pawn = (piece & 7) == BELLE_PAWN;
  p->clock = is_pawn || p->board[to] ? 0 : p->clock + (p->clock < FIFTY_MOVES);
  if (is_pawn && (from & 7) != (to & 7) && !p->board[to]) p->board[(from & 56) | (to & 7)] = 0;
  if ((piece & 7) == BELLE_KING && (from & 7) == 4 && (to == from + 2 || to == from - 2)) {
    unsigned rook = to > from ? from + 3 : from - 4;
    p->board[(from + to) / 2] = p->board[rook];
    p->board[rook] = 0;
  }
  p->board[to] = promotion ? (piece & BELLE_BLACK) | promotion : piece;
  p->board[from] = 0;
  p->black ^= 1;
  p->passer = 0;
  if (is_pawn && (from ^ to) == 16) set_passer(p, from & 7);
  drop_lost_rights(p);
}

/* The upper 32 bits of the chip's Zobrist key, as belle_key.sv makes them. */
static uint32_t key_of(const struct belle_position *p) {
  static const uint8_t kinds[8] = {0, 3, 4, 5, 6, 7, 1, 0}; /* the array has codes of its own */
  uint32_t key = (uint32_t)p->black << 8 | p->passer << 4 | p->castling;
  for (unsigned square = 0; square < 64; square++) {
    uint64_t x = (kinds[p->board[square] & 7] * 64u + square) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 31) * UINT64_C(0xd6e8feb86659fd93);
    uint32_t tag = (uint32_t)((x ^ x >> 29) * UINT64_C(0xd6e8feb86659fd93) >> 32);
    if (p->board[square]) key ^= p->board[square] & BELLE_BLACK ? tag << 13 | tag >> 19 : tag;
  }
  return key;
}

static const char *skip_spaces(const char *text) {
  while (*text == ' ' || *text == '\t') text++;
  return text;
}

/* Returns the text after the board, or 0. */
static const char *read_board(struct belle_position *p, const char *text) {
  unsigned kings[2] = {0, 0};
  for (int rank = 7; rank >= 0; rank--) {
    unsigned file = 0;
    for (; file < 8; text++) {
      unsigned piece = index_of(letters, *text);
      if (*text >= '1' && *text <= '8') {
        file += *text - '0';
      } else if (piece == 0 || !letters[piece] || ((piece & 7) == BELLE_PAWN && rank % 7 == 0)) {
        return 0;
      } else {
        kings[piece >> 3] += (piece & 7) == BELLE_KING;
        p->board[8 * rank + file++] = piece;
      }
    }
    if (file != 8 || (rank > 0 && *text++ != '/')) return 0;
  }
  return kings[0] == 1 && kings[1] == 1 ? text : 0;
}

enum belle_error belle_set_fen(struct belle *chip, const char *fen) {
  struct belle_position p = {{0}, 0, 0, 0, 0};
  if (!(fen = read_board(&p, skip_spaces(fen)))) return BELLE_BAD_FEN;
  fen = skip_spaces(fen);
  if (*fen != 'w' && *fen != 'b') return BELLE_BAD_FEN;
  p.black = *fen == 'b';
  for (fen = skip_spaces(fen + 1); *fen > ' '; fen++) {
    if (index_of("KQkq-", *fen) > 4) return BELLE_BAD_FEN;
    p.castling |= 1u << index_of("KQkq-", *fen) & 15;
  }
  drop_lost_rights(&p);
  fen = skip_spaces(fen);
  if (square_of(fen) < 64) set_passer(&p, square_of(fen) & 7);
  else if (*fen > ' ' && *fen != '-') return BELLE_BAD_FEN;
  while (*fen > ' ') fen++;
  for (fen = skip_spaces(fen); *fen >= '0' && *fen <= '9'; fen++) {
    unsigned clock = 10u * p.clock + (*fen - '0');
    p.clock = clock < FIFTY_MOVES ? clock : FIFTY_MOVES;
  }
  chip->position = p;
  for (unsigned i = 0; i < p.clock; i++) chip->keys[i] = 0;
  return BELLE_OK;
}

enum belle_error belle_play(struct belle *chip, const char *move) {
  struct belle_position *p = &chip->position;
  unsigned from = square_of(move), to = from < 64 ? square_of(move + 2) : 64, promotion = 0;
  if (to == 64 || !p->board[from] || p->board[from] >> 3 != p->black) return BELLE_BAD_MOVE;
  if (p->board[to] && (p->board[to] >> 3 == p->black || (p->board[to] & 7) == BELLE_KING)) return BELLE_BAD_MOVE;
  if ((p->board[from] & 7) == BELLE_PAWN && to / 8 % 7 == 0) {
    promotion = BELLE_KNIGHT + index_of("nbrq", move[4]);
    if (promotion > BELLE_QUEEN) return BELLE_BAD_MOVE;
  }
  if (p->clock < FIFTY_MOVES) chip->keys[p->clock] = key_of(p);
  make(p, from, to, promotion);
  return BELLE_OK;
}

/* ---- The chip */

static uint32_t await(struct belle *chip, int may_stop) {
  uint32_t status;
  while (phase_of(status = get(chip, BELLE_REG_STATUS)) == BELLE_PHASE_BUSY) {
    if (chip->wait && chip->wait(chip->context) && may_stop) put(chip, BELLE_REG_STOP, 0);
  }
  return status;
}

void belle_new_game(struct belle *chip) {
  put(chip, BELLE_REG_CLEAR, 0);
  await(chip, 0);
}

enum belle_error belle_init(struct belle *chip) {
  if (get(chip, BELLE_REG_IDENTITY) >> BELLE_IDENTITY_VERSION_SHIFT != (BELLE_CHIP << 8 | BELLE_VERSION)) return BELLE_NO_CHIP;
  for (unsigned i = 0; i < sizeof belle_setup / sizeof belle_setup[0]; i++) put(chip, belle_setup[i][0], belle_setup[i][1]);
  put(chip, BELLE_REG_CONTROL, (uint32_t)LAZY_MARGIN << BELLE_CONTROL_MARGIN_SHIFT | (2 * BELLE_CONTROL_CHECKS - 1)); /* all the extras */
  return belle_set_fen(chip, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
}

static void load(struct belle *chip) {
  const struct belle_position *p = &chip->position;
  put(chip, BELLE_REG_STATE, (uint32_t)p->clock << BELLE_STATE_CLOCK_SHIFT | !p->black * BELLE_STATE_WHITE_TO_MOVE |
                                 p->passer << BELLE_STATE_PASSER_SHIFT | p->castling);
  for (unsigned i = 0; i < 8; i++) {
    uint32_t pieces = 0;
    for (unsigned file = 0; file < 8; file++) pieces = pieces << 4 | p->board[56 - 8 * i + file];
    put(chip, BELLE_REG_RANKS + i, pieces);
  }
  /* The chip draws at any key that it holds, so it gets only those that have come twice. */
  for (unsigned i = 0; i < p->clock; i++) {
    unsigned first = 0;
    while (chip->keys[first] != chip->keys[i]) first++;
    put(chip, BELLE_REG_KEY, first < i ? chip->keys[i] : 0);
  }
}

static void read_line(struct belle *chip, struct belle_result *result) {
  struct belle_position p = chip->position;
  uint32_t word;
  for (result->length = 0; result->length < LINE_PLIES && (word = get(chip, BELLE_REG_LINE + result->length)); result->length++) {
    unsigned from = (word & BELLE_MOVE_FROM_MASK) >> BELLE_MOVE_FROM_SHIFT, to = word & BELLE_MOVE_VICTIM_MASK, promotion = 0;
    char *text = result->line[result->length];
    if ((p.board[from] & 7) == BELLE_PAWN) {
      if (from / 8 == to / 8) to ^= 8; /* en passant names the pawn that is taken */
      if (to / 8 % 7 == 0) promotion = BELLE_KNIGHT + (word >> BELLE_MOVE_PROMOTION_SHIFT & 3);
    }
    text[0] = 'a' + from % 8, text[1] = '1' + from / 8, text[2] = 'a' + to % 8, text[3] = '1' + to / 8;
    text[4] = promotion ? letters[BELLE_BLACK | promotion] : 0, text[5] = 0;
    make(&p, from, to, promotion);
  }
}

enum belle_error belle_search(struct belle *chip, int depth, uint32_t nodes, struct belle_result *result) {
  uint32_t first = 0;
  result->depth = result->score = result->length = 0;
  result->nodes = 0;
  if (phase_of(get(chip, BELLE_REG_STATUS)) == BELLE_PHASE_RESET) return BELLE_WAS_RESET;
  load(chip);
  for (uint32_t d = 1;; d++) {
    put(chip, BELLE_REG_NODE_LIMIT, nodes && d > 1 ? nodes - (uint32_t)result->nodes : 0);
    put(chip, BELLE_REG_SEARCH, first << BELLE_SEARCH_FIRST_SHIFT | d);
    uint32_t status = await(chip, d > 1);
    if (phase_of(status) == BELLE_PHASE_RESET) return BELLE_WAS_RESET;
    result->nodes += (uint64_t)get(chip, BELLE_REG_NODES_HIGH) << 32 | get(chip, BELLE_REG_NODES_LOW);
    if (phase_of(status) == BELLE_PHASE_STOPPED) return BELLE_OK;
    result->depth = d;
    result->score = (int16_t)(status >> BELLE_STATUS_SCORE_SHIFT);
    read_line(chip, result);
    first = get(chip, BELLE_REG_LINE) & (BELLE_MOVE_FROM_MASK | BELLE_MOVE_VICTIM_MASK);
    if ((int)d >= depth || d == BELLE_SEARCH_DEPTH_MASK || !result->length || (nodes && result->nodes >= nodes)) return BELLE_OK;
  }
}
