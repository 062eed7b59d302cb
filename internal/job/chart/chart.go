// Package chart draws the project's plots as SVG, all in one style.
package chart

import (
	"fmt"
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/gatechess/gatechess/internal/base/file"
)

// A Chart is curves over two axes or, if it has Categories, a row of dots for each.
type Chart struct {
	Name       string // of its file, if it gets one; it is not drawn
	Title      string
	X, Y       Axis
	Categories []string // from the top down, in place of Y
	Series     []Series
}

// An Axis has a label, which names its unit.
type Axis struct {
	Label string
	Log   bool
	Marks []Mark
}

// A Mark is a line across the chart.
type Mark struct {
	At    float64
	Label string
}

// A Style is how a series is drawn.
type Style uint8

// The styles. Hollow is for figures that are not ours.
const (
	Solid Style = iota
	Dashed
	Dots
	Hollow
)

// A Series is points in one ink. Those that its axes cannot show are left out.
type Series struct {
	Name   string // "" keeps it out of the legend
	Style  Style
	Ink    int
	Points []Point
}

// A Point in a category has that one's index as Y, and may have a range of X. On a curve
// the range is of Y, and is drawn as a band.
type Point struct{ X, Y, Low, High float64 }

// inks are Okabe and Ito's, which colour-blind readers can tell apart.
var inks = []color.NRGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {0, 0, 0, 255}}

// Black is the last ink.
const Black = 5

func (a Axis) shows(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) || a.Log && v <= 0 {
			return false
		}
	}
	return true
}

// Kind is that of a chart's file.
var Kind = file.Marked("a plot", "<svg")

// WriteSVG draws the chart.
func (c *Chart) WriteSVG(w io.Writer) error {
	p, legend := plot.New(), plot.NewLegend()
	p.Title.Text, p.Title.Padding = c.Title, 8
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &legend.TextStyle} {
		style.Font.Variant = "Sans"
	}
	legend.Left, legend.Top, legend.TextStyle.Font.Size, legend.Padding = true, true, 10, 2
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{225}, color.Gray{225}
	p.Add(grid)

	var legendHeight vg.Length
	for i, s := range c.Series {
		thumbnails, err := c.add(p, i)
		if err != nil {
			return fmt.Errorf("plotting %q: %w", s.Name, err)
		}
		if s.Name != "" {
			legend.Add(s.Name, thumbnails...)
			legendHeight += 14
		}
	}
	c.X.fit(&p.X)
	c.Y.fit(&p.Y)
	height := 11 * vg.Centimeter
	if rows := len(c.Categories); rows > 0 {
		var ticks plot.ConstantTicks
		for i, name := range c.Categories {
			ticks = append(ticks, plot.Tick{Value: float64(-i), Label: name})
		}
		p.Y.Min, p.Y.Max, p.Y.Tick.Marker, height = 0.4-float64(rows), 0.8, ticks, 85+vg.Length(rows*max(20, 8*len(c.Series)))
	}
	p.Add(marks{c, p.X.Tick.Label})

	const margin = 4 * vg.Millimeter
	canvas := vgsvg.New(20*vg.Centimeter, height+legendHeight+3*margin)
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	// The library would place the labels by the scale, and so squeeze a chart with a log scale.
	const labelRoom = 18
	frame, text := draw.Crop(whole, margin, -margin, 2*margin+legendHeight+labelRoom, -margin), p.X.Label.TextStyle
	if c.Y.Label != "" {
		frame.Min.X += labelRoom
	}
	p.Draw(frame)
	data := p.DataCanvas(frame)
	text.XAlign, text.YAlign = draw.XCenter, draw.YTop
	whole.FillText(text, vg.Point{X: data.Center().X, Y: frame.Min.Y - 4}, c.X.Label)
	text.Rotation = math.Pi / 2
	whole.FillText(text, vg.Point{X: margin, Y: data.Center().Y}, c.Y.Label)
	legend.Draw(draw.Crop(whole, 4*margin, -margin, margin, -height-2*margin))
	_, err := canvas.WriteTo(w)
	return err
}

// add plots a series, and returns what stands for it in the legend.
func (c *Chart) add(p *plot.Plot, index int) ([]plot.Thumbnailer, error) {
	s := c.Series[index]
	ink, pale := inks[s.Ink%len(inks)], inks[s.Ink%len(inks)]
	pale.A = 45
	var points, lows, highs plotter.XYs
	for _, point := range s.Points {
		if len(c.Categories) > 0 {
			point.Y = -point.Y + 0.22*(float64(len(c.Series)-1)/2-float64(index))
		}
		if c.X.shows(point.X) && c.Y.shows(point.Y) {
			points = append(points, plotter.XY{X: point.X, Y: point.Y})
		}
		switch {
		case point.Low >= point.High:
		case len(c.Categories) == 0 && c.X.shows(point.X) && c.Y.shows(point.Low, point.High):
			lows, highs = append(lows, plotter.XY{X: point.X, Y: point.Low}), append(plotter.XYs{{X: point.X, Y: point.High}}, highs...)
		case len(c.Categories) > 0 && c.X.shows(point.Low, point.High):
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: point.Low, Y: point.Y}, {X: point.High, Y: point.Y}}, LineStyle: draw.LineStyle{Color: ink, Width: 1}})
		}
	}
	if len(lows) > 0 {
		band, err := plotter.NewPolygon(append(lows, highs...))
		if err != nil {
			return nil, err
		}
		band.Color, band.Width = pale, 0
		p.Add(band)
	}
	line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: ink, Width: 1.5}}
	dots := &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: ink, Radius: 3, Shape: draw.CircleGlyph{}}}
	var drawn interface {
		plot.Plotter
		plot.Thumbnailer
	} = dots
	switch s.Style {
	case Dashed:
		line.Dashes, drawn = []vg.Length{5, 3}, line
	case Solid:
		drawn = line
	case Hollow:
		dots.Shape, dots.Radius = draw.SquareGlyph{}, 3.5
	}
	if len(points) > 0 {
		p.Add(drawn)
	}
	return []plot.Thumbnailer{drawn}, nil
}
