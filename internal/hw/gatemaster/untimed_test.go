package gatemaster_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/untimed"
)

func TestTheModelSearchesAsTheUntimedSearch(t *testing.T) {
	for _, c := range []struct {
		config gm.Config
		nodes  uint32
	}{{gm.Single, 15_000}, {gm.Config{Cores: 1, HashBits: 6, Depth: 8}, 3000}} {
		rng := rand.New(rand.NewPCG(1, 1))
		for seed, n := range []*network.Network{network.BuiltIn(), wild(rng)} {
			chip, plain := driverOf(t, gm.NewModel(c.config)), untimed.New(c.config, n)
			for i, past := range games(uint64(seed), 300-200*seed) {
				root := past[len(past)-1]
				plain.Rules = someRules(rng, 1)
				chip.Prepare(n, plain.Rules, false)
				chip.Load(past)
				plain.Load(past)
				err := deepen(rng, root, c.nodes, func(r gm.Request) (gm.Result, error) {
					got, want := chip.Search(root, r, never), plain.Search(r)
					if chip.Err() != nil || !reflect.DeepEqual(got, want) {
						return got, fmt.Errorf("%+v (%w):\nmodel   %+v\nuntimed %+v", r, chip.Err(), got, want)
					}
					return got, nil
				})
				if err != nil {
					t.Fatalf("%+v, network %d, position %d, %v, %+v, %v", c.config, seed, i, root, plain.Rules, err)
				}
			}
		}
	}
}
