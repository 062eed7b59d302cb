package fpga

import (
	"context"
	"encoding/json"
	"os"

	"github.com/gatechess/gatechess/internal/hw/fpga/place"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// The files of a placement, in the job's folder.
const (
	packedFile  = "packed.json"
	sitesFile   = "sites.json"
	sitesScript = "sites.py"
)

// nextpnr packs the netlist again and is given the sites by this hook, since it cannot read a packed netlist back whole.
const bindSites = `import json

with open("` + sitesFile + `") as sites:
    for name, site in json.load(sites).items():
        ctx.bindBel(site, ctx.cells[name], STRENGTH_USER)
`

// With a third of this, the wires of Gatemaster's four cores are 4% longer, and the ECP5 has few to spare.
const placerEffort = 60

func (j Job) place(ctx context.Context, seed int) error {
	if j.Stage != nil {
		defer j.Stage("placing")()
	}
	packed, err := os.ReadFile(j.path(packedFile))
	if err != nil {
		return err
	}
	sites, err := place.Place(ctx, packed, place.Options{Seed: uint64(seed), Effort: placerEffort, Progress: func(_, _ float64) {}})
	if err != nil {
		return err
	}
	text, err := json.Marshal(sites)
	if err != nil {
		return err
	}
	return writeFiles(j.Dir, []hdl.File{{Name: sitesFile, Text: string(text)}, {Name: sitesScript, Text: bindSites}})
}
