package backend

import (
	"reflect"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

func TestSearchIsTheSameOnModelAndRTL(t *testing.T) {
	testtool.Need(t, "verilator", "g++")
	searchAll := func(device string) (infos []engine.Info) {
		e, err := Choice{Machine: "codeblue", Device: device}.OpenEngine()
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = e.Close() }()
		for _, c := range reference.Standard {
			info, err := e.Search(t.Context(), chess.NewGameFrom(c.Position()), engine.Limits{Depth: 4}, nil)
			if err != nil || info.Cycles == 0 {
				t.Fatalf("%s on %s: %d cycles, error %v", c.Name, device, info.Cycles, err)
			}
			info.Time = 0
			infos = append(infos, info)
		}
		return infos
	}
	model, rtl := searchAll("model"), searchAll("rtl")
	for i, c := range reference.Standard {
		if !reflect.DeepEqual(model[i], rtl[i]) {
			t.Errorf("%s:\nmodel %+v\nrtl   %+v", c.Name, model[i], rtl[i])
		}
	}
}
