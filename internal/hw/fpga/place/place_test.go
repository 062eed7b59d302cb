package place

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
)

type cells map[string]*cell

// add makes a cell. A port's name ends in > if it is an output.
func (cs cells) add(name, kind string, parameters map[string]string, ports map[string]int) {
	c := &cell{Type: kind, Parameters: parameters, Directions: map[string]string{}, Connections: map[string][]int{}}
	for port, net := range ports {
		port, isOutput := strings.CutSuffix(port, ">")
		c.Directions[port], c.Connections[port] = map[bool]string{false: "input", true: "output"}[isOutput], []int{net}
	}
	cs[name] = c
}

func (cs cells) packed(t *testing.T) []byte {
	t.Helper()
	text, err := json.Marshal(map[string]any{"modules": map[string]any{"top": map[string]any{"cells": cs}}})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

const side, chainLength = 16, 20

// mesh is a square of registered LUTs that each hear two neighbours, with three enables, two resets, a carry chain, a RAM and a multiplier.
func mesh() cells {
	cs := cells{}
	const q, f, carry, control = 1000, 2000, 3000, 4000
	for i := range side * side {
		cs.add(fmt.Sprint("lut", i), lutType, nil, map[string]int{"A": q + max(i-1, i-i%side), "B": q + max(i-side, i%side), "F>": f + i})
		cs.add(fmt.Sprint("ff", i), flipFlopType, nil, map[string]int{"DI": f + i, "CE": control + i%3, "LSR": control + 3 + i/100%2, "Q>": q + i})
	}
	for i := range chainLength {
		ports := map[string]int{"A": q + i%side, "FCO>": carry + i + 1}
		if i > 0 {
			ports["FCI"] = carry + i
		}
		cs.add(fmt.Sprint("carry", i), lutType, map[string]string{"MODE": "CCU2"}, ports)
	}
	cs.add("ram", ramType, nil, map[string]int{"ADA0": q + 5})
	cs.add("multiplier", multiplierType, nil, map[string]int{"A0": q + 200})
	return cs
}

func options(seed uint64) Options {
	return Options{Seed: seed, Effort: 8, Progress: func(_, _ float64) {}}
}

func TestAMeshIsPlacedLegallyAndTightly(t *testing.T) {
	cs := mesh()
	sites, err := Place(t.Context(), cs.packed(t), options(1))
	if err != nil || len(sites) != len(cs) {
		t.Fatalf("%d of %d cells have sites: %v", len(sites), len(cs), err)
	}
	at := func(name ...any) (p point) {
		if _, err := fmt.Sscanf(sites[fmt.Sprint(name...)], "X%d/Y%d/", &p.x, &p.y); err != nil {
			t.Fatal(err)
		}
		return p
	}
	shared := map[string]any{}
	claim := func(what string, value any) {
		if other, ok := shared[what]; ok && other != value {
			t.Errorf("%s is both %v and %v", what, other, value)
		}
		shared[what] = value
	}
	for name, site := range sites {
		claim(site, name)
	}
	var length int32
	for i := range side * side {
		name := fmt.Sprint("ff", i)
		slice, _, _ := strings.Cut(sites[name], ".")
		claim("the enable of "+slice, cs[name].net("CE"))
		claim(fmt.Sprint("the reset at ", at(name)), cs[name].net("LSR"))
		claim("the site of "+name, sites[name])
		claim("the site of "+name, strings.Replace(sites[fmt.Sprint("lut", i)], ".K", ".FF", 1))
		length += at(name).distance(at("ff", max(i-side, i%side)))
	}
	for start, i := at("carry", 0), 0; i < chainLength; i++ {
		if want := fmt.Sprintf("X%d/Y%d/SLICE%c.K%d", int(start.x)+i/8, start.y, 'A'+i%8/2, i%2); sites[fmt.Sprint("carry", i)] != want {
			t.Errorf("cell %d of the chain is at %s, want %s", i, sites[fmt.Sprint("carry", i)], want)
		}
	}
	if length > 2*side*side || at("ram").distance(at("ff", 5)) > 15 {
		t.Errorf("%d neighbours are %d tiles apart in all, and the RAM is at %v", side*side, length, at("ram"))
	}
	again, err1 := Place(t.Context(), cs.packed(t), options(1))
	other, err2 := Place(t.Context(), cs.packed(t), options(2))
	if err := errors.Join(err1, err2); err != nil || !maps.Equal(sites, again) || maps.Equal(sites, other) {
		t.Errorf("the seed does not decide the placement: %v", err)
	}
}

func TestAConstantPullsNothing(t *testing.T) {
	const ground = 5000
	plain, tied := mesh(), mesh()
	for _, cs := range []cells{plain, tied} {
		cs.add("ground", lutType, nil, map[string]int{"F>": ground})
	}
	tied.add("multiplier", multiplierType, nil, map[string]int{"A0": plain["multiplier"].net("A0"), "SIGNEDA": ground})
	want, err1 := Place(t.Context(), plain.packed(t), options(1))
	got, err2 := Place(t.Context(), tied.packed(t), options(1))
	if err := errors.Join(err1, err2); err != nil || !maps.Equal(got, want) {
		t.Errorf("an input that is tied to ground changes the placement: %v", err)
	}
}

func TestWhatCannotBePlaced(t *testing.T) {
	crowded, withLUTRAM := mesh(), mesh()
	for i := range 208 {
		crowded.add(fmt.Sprint("ram", i), ramType, nil, nil)
	}
	withLUTRAM.add("memory", lutType, map[string]string{"MODE": "DPRAM"}, nil)
	for cause, packed := range map[string][]byte{"more than 208": crowded.packed(t), "LUT RAM": withLUTRAM.packed(t), "no cells": []byte("{}")} {
		if _, err := Place(t.Context(), packed, options(1)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Place(ctx, mesh().packed(t), options(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}
