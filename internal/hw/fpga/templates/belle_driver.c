/* A driver for the gatechess chip belle. SPDX-License-Identifier: MIT */
#include "belle_driver.h"

#include "belle.h"
#include "belle_setup.h"

enum { LAZY_MARGIN = 80, LINE_PLIES = 16 };

static uint32_t get(struct belle *chip, uint32_t address) { return chip->read(chip->context, address); }
static void put(struct belle *chip, uint32_t address, uint32_t value) { chip->write(chip->context, address, value); }
static uint32_t phase_of(uint32_t status) { return status & BELLE_STATUS_PHASE_MASK; }

/* ---- Positions */

/* The upper 32 bits of the chip's Zobrist key, as belle_key.sv makes them. */
static uint32_t key_of(const struct chess_position *p) {
  static const uint8_t kinds[8] = {0, 3, 4, 5, 6, 7, 1, 0}; /* the array has codes of its own */
  uint32_t key = (uint32_t)p->black << 8 | p->ep << 4 | p->castling;
  for (unsigned square = 0; square < 64; square++) {
    uint64_t x = (kinds[p->board[square] & 7] * 64u + square) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 31) * UINT64_C(0xd6e8feb86659fd93);
    uint32_t tag = (uint32_t)((x ^ x >> 29) * UINT64_C(0xd6e8feb86659fd93) >> 32);
    if (p->board[square]) key ^= p->board[square] & BELLE_BLACK ? tag << 13 | tag >> 19 : tag;
  }
  return key;
}

enum belle_error belle_set_fen(struct belle *chip, const char *fen) {
  if (!chess_read_fen(&chip->position, fen, 0)) return BELLE_BAD_FEN;
  for (unsigned i = 0; i < chip->position.clock; i++) chip->keys[i] = 0;
  return BELLE_OK;
}

enum belle_error belle_play(struct belle *chip, const char *move) {
  struct chess_position *p = &chip->position;
  struct chess_move m;
  if (!chess_read_move(p, move, &m)) return BELLE_BAD_MOVE;
  if (p->clock < CHESS_FIFTY_MOVES) chip->keys[p->clock] = key_of(p);
  chess_make(p, m);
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
  return belle_set_fen(chip, CHESS_START);
}

static void load(struct belle *chip) {
  const struct chess_position *p = &chip->position;
  put(chip, BELLE_REG_STATE, (uint32_t)p->clock << BELLE_STATE_CLOCK_SHIFT | !p->black * BELLE_STATE_WHITE_TO_MOVE |
                                 p->ep << BELLE_STATE_PASSER_SHIFT | p->castling);
  for (unsigned i = 0; i < 8; i++) put(chip, BELLE_REG_RANKS + i, chess_rank(p, i));
  /* The chip draws at any key that it holds, so it gets only those that have come twice. */
  for (unsigned i = 0; i < p->clock; i++) {
    unsigned first = 0;
    while (chip->keys[first] != chip->keys[i]) first++;
    put(chip, BELLE_REG_KEY, first < i ? chip->keys[i] : 0);
  }
}

static void read_line(struct belle *chip, struct belle_result *result) {
  struct chess_position p = chip->position;
  uint32_t word;
  for (result->length = 0; result->length < LINE_PLIES && (word = get(chip, BELLE_REG_LINE + result->length)); result->length++) {
    struct chess_move m = chess_move_of(&p, (word & BELLE_MOVE_FROM_MASK) >> BELLE_MOVE_FROM_SHIFT, word & BELLE_MOVE_VICTIM_MASK);
    if ((p.board[m.from] & 7) == BELLE_PAWN && m.from / 8 == m.to / 8) m.to ^= 8; /* en passant names the pawn that is taken */
    if (chess_promotes(&p, m)) m.promotion = BELLE_KNIGHT + (word >> BELLE_MOVE_PROMOTION_SHIFT & 3);
    chess_write_move(&p, m, 0, result->line[result->length]);
    chess_make(&p, m);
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
