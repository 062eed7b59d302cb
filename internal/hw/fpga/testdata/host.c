/* host DEPTH FEN MOVE... searches with an exported driver, on a bus that is its standard input and output.
 * A negative depth stands for Chess960. */
#include <stdio.h>
#include <stdlib.h>

#ifdef GATEMASTER
#include "gatemaster_driver.h"
#define OF_CHIP(suffix) gatemaster##suffix
#else
#include "belle_driver.h"
#define OF_CHIP(suffix) belle##suffix
#endif

static uint32_t bus_read(void *unused, uint32_t address) {
  unsigned value;
  printf("read %u\n", address);
  fflush(stdout);
  if (scanf("%u", &value) != 1) exit(1);
  return value;
}

static void bus_write(void *unused, uint32_t address, uint32_t value) { printf("write %u %u\n", address, value); }

int main(int count, char **args) {
  struct OF_CHIP() chip = {.read = bus_read, .write = bus_write};
  struct OF_CHIP(_result) found;
#ifdef GATEMASTER
  chip.chess960 = atoi(args[1]) < 0;
#endif
  int error = OF_CHIP(_init)(&chip);
  if (!error) error = OF_CHIP(_set_fen)(&chip, args[2]);
  for (int i = 3; i < count && !error; i++) error = OF_CHIP(_play)(&chip, args[i]);
  if (!error) error = OF_CHIP(_search)(&chip, abs(atoi(args[1])), 0, &found);
  if (error) return printf("error %d\n", error), 0;
  printf("%d %lu [", found.score, (unsigned long)found.nodes);
  for (int i = 0; i < found.length; i++) printf(i ? " %s" : "%s", found.line[i]);
  puts("]");
}
