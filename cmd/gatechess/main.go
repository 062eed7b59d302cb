// Gatechess is a chess machine that you can play, simulate and put on an FPGA.
// With no arguments it speaks UCI; "gatechess help" lists the other commands.
package main

import "github.com/gatechess/gatechess/internal/app/cli"

func main() { cli.Main() }
