package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"
)

func texts(t *testing.T, c *Chart) []string {
	t.Helper()
	var svg strings.Builder
	var parsed struct {
		Texts []string `xml:"g>text"`
	}
	if err := c.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(svg.String()), &parsed); err != nil || strings.Contains(svg.String(), "NaN") {
		t.Fatalf("%v in\n%s", err, &svg)
	}
	return parsed.Texts
}

func TestLabelsStayText(t *testing.T) {
	got := texts(t, &Chart{
		Title: "<b>&", X: Axis{Label: "µs", Log: true, Marks: []Mark{{1, "one"}}}, Categories: []string{"]]>"},
		Series: []Series{{Name: "</svg>", Style: Dots, Points: []Point{{X: 3, Low: 0.001, High: 20000}}}},
	})
	for _, want := range []string{"<b>&", "µs", "one", "]]>", "</svg>", "0.001", "10000"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestAnyNumberCanBeGiven(t *testing.T) {
	for _, v := range []float64{0, -1, 5, math.NaN(), math.Inf(1)} {
		for _, axis := range []Axis{{}, {Log: true}} {
			for _, categories := range [][]string{nil, {"a"}} {
				c := &Chart{Title: "t", X: axis, Categories: categories, Series: []Series{{Points: []Point{{v, 0, v, 7}}}}}
				if categories == nil {
					c.Y = axis
				}
				if !slices.Contains(texts(t, c), "t") {
					t.Errorf("%v: no title", v)
				}
			}
		}
	}
}
