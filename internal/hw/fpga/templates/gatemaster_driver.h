/* A driver for the gatechess chip gatemaster, in freestanding C99. SPDX-License-Identifier: MIT
 *
 *   static struct gatemaster chip = {.read = my_read, .write = my_write};
 *   struct gatemaster_result found;
 *   if (gatemaster_init(&chip) || gatemaster_set_fen(&chip, fen) || gatemaster_play(&chip, "e2e4") ||
 *       gatemaster_search(&chip, 14, 0, &found)) fail();
 *   puts(found.line[0]);
 */
#ifndef GATECHESS_GATEMASTER_DRIVER_H
#define GATECHESS_GATEMASTER_DRIVER_H

#include <stdint.h>

#include "position.h"

#ifdef __cplusplus
extern "C" {
#endif

enum gatemaster_error { GATEMASTER_OK, GATEMASTER_NO_CHIP, GATEMASTER_BAD_FEN, GATEMASTER_BAD_MOVE, GATEMASTER_WAS_RESET, GATEMASTER_BAD_SDRAM };

struct gatemaster {
  /* The caller sets these. An address counts words. */
  uint32_t (*read)(void *context, uint32_t address);
  void (*write)(void *context, uint32_t address, uint32_t value);
  /* If set, this is called while the chip searches. It may sleep until the interrupt, and stops the search by returning 1. */
  int (*wait)(void *context);
  void *context;
  int chess960; /* FEN may name any rooks, and castling is written as the king's move onto its rook */

  /* The game since its last capture or pawn move. */
  struct chess_position first, position;
  uint16_t moves[CHESS_FIFTY_MOVES];
  unsigned plies;
};

struct gatemaster_result {
  int depth;
  int score;        /* for the side to move: centipawns, or 8,000 less the plies to mate */
  uint64_t nodes;
  int length;       /* 0 in mate and stalemate */
  char line[32][6]; /* in UCI notation */
};

/* Checks the chip's identity and any SDRAM, and sets it up. Call it after each reset. */
enum gatemaster_error gatemaster_init(struct gatemaster *chip);

/* Empties the transposition table and the histories. */
void gatemaster_new_game(struct gatemaster *chip);

/* Sets a position, in which the side that has moved must not be in check. */
enum gatemaster_error gatemaster_set_fen(struct gatemaster *chip, const char *fen);

/* Plays a move in UCI notation, so that the search sees repetitions. The caller must know it to be legal. */
enum gatemaster_error gatemaster_play(struct gatemaster *chip, const char *move);

/* Deepens to a depth of 1 to 60, or until about so many nodes if that is not 0. It always finishes depth 1. */
enum gatemaster_error gatemaster_search(struct gatemaster *chip, int depth, uint32_t nodes, struct gatemaster_result *result);

#ifdef __cplusplus
}
#endif

#endif
