// Command genrtl writes the built-in network as SystemVerilog, to the file that it is given.
package main

import (
	"log"
	"os"

	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: genrtl FILE")
	}
	n, err := network.Load("")
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(n.SystemVerilog()), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
