/* A driver for the gatechess chip belle, in freestanding C99. SPDX-License-Identifier: MIT
 *
 *   struct belle chip = {.read = my_read, .write = my_write};
 *   struct belle_result found;
 *   if (belle_init(&chip) || belle_set_fen(&chip, fen) || belle_play(&chip, "e2e4") ||
 *       belle_search(&chip, 8, 0, &found)) fail();
 *   puts(found.line[0]);
 */
#ifndef GATECHESS_BELLE_DRIVER_H
#define GATECHESS_BELLE_DRIVER_H

#include <stdint.h>

#include "position.h"

#ifdef __cplusplus
extern "C" {
#endif

enum belle_error { BELLE_OK, BELLE_NO_CHIP, BELLE_BAD_FEN, BELLE_BAD_MOVE, BELLE_WAS_RESET };

struct belle {
  /* The caller sets these. An address counts words. */
  uint32_t (*read)(void *context, uint32_t address);
  void (*write)(void *context, uint32_t address, uint32_t value);
  /* If set, this is called while the chip searches. It may sleep until the interrupt, and stops the search by returning 1. */
  int (*wait)(void *context);
  void *context;

  struct chess_position position;
  uint32_t keys[100]; /* of the positions before it, one for each ply of its clock; 0 if unknown */
};

struct belle_result {
  int depth;
  int score;        /* for the side to move: centipawns, or 30,000 less the plies to mate */
  uint64_t nodes;
  int length;       /* 0 in mate and stalemate */
  char line[16][6]; /* in UCI notation */
};

/* Checks the chip's identity, and loads its weights. Call it after each reset. */
enum belle_error belle_init(struct belle *chip);

/* Empties the transposition table. */
void belle_new_game(struct belle *chip);

/* Sets a position of standard chess, in which the side that has moved must not be in check. */
enum belle_error belle_set_fen(struct belle *chip, const char *fen);

/* Plays a move in UCI notation, so that the search sees repetitions. The caller must know it to be legal. */
enum belle_error belle_play(struct belle *chip, const char *move);

/* Deepens to a depth of 1 to 63, or until about so many nodes if that is not 0. It always finishes depth 1. */
enum belle_error belle_search(struct belle *chip, int depth, uint32_t nodes, struct belle_result *result);

#ifdef __cplusplus
}
#endif

#endif
