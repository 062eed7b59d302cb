/* host DEPTH FEN MOVE... searches with the exported driver, on a bus that is its standard input and output. */
#include <stdio.h>
#include <stdlib.h>

#include "belle_driver.h"

static uint32_t bus_read(void *unused, uint32_t address) {
  unsigned value;
  printf("read %u\n", address);
  fflush(stdout);
  if (scanf("%u", &value) != 1) exit(1);
  return value;
}

static void bus_write(void *unused, uint32_t address, uint32_t value) { printf("write %u %u\n", address, value); }

int main(int count, char **args) {
  struct belle chip = {.read = bus_read, .write = bus_write};
  struct belle_result found;
  int error = belle_init(&chip);
  if (!error) error = belle_set_fen(&chip, args[2]);
  for (int i = 3; i < count && !error; i++) error = belle_play(&chip, args[i]);
  if (!error) error = belle_search(&chip, atoi(args[1]), 0, &found);
  if (error) return printf("error %d\n", error), 0;
  printf("%d %lu [", found.score, (unsigned long)found.nodes);
  for (int i = 0; i < found.length; i++) printf(i ? " %s" : "%s", found.line[i]);
  puts("]");
}
