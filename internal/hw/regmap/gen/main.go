// Gen writes the register maps into the repository whose folder it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/gatechess/gatechess/internal/hw/chips"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen REPOSITORY")
	}
	for _, c := range chips.All() {
		files, err := c.Map.Files(os.DirFS(os.Args[1]))
		if err != nil {
			log.Fatal(err)
		}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o644); err != nil {
				log.Fatal(err)
			}
		}
	}
}
