package chart

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// fit widens an axis to its marks, and a little beyond all that it shows.
func (a Axis) fit(axis *plot.Axis) {
	for _, m := range a.Marks {
		if a.shows(m.At) {
			axis.Min, axis.Max = min(axis.Min, m.At), max(axis.Max, m.At)
		}
	}
	if axis.Min > axis.Max {
		axis.Min, axis.Max = 1, 1
	}
	if a.Log {
		spare := max(math.Pow(axis.Max/axis.Min, 0.04), 1.15)
		axis.Min, axis.Max, axis.Scale, axis.Tick.Marker = axis.Min/spare, axis.Max*spare, plot.LogScale{}, plot.TickerFunc(logTicks)
		return
	}
	spare := (axis.Max - axis.Min) / 25
	if spare == 0 {
		spare = 1
	}
	axis.Min, axis.Max, axis.Tick.Marker = axis.Min-spare, axis.Max+spare, plot.TickerFunc(linearTicks)
}

// label writes a number out, where the library would use an exponent.
func label(v float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 6, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64) // adding 0 turns -0 into 0
}

func linearTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/10)))
	for i := 0; (high-low)/step > 11; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	for i := int(math.Ceil(low / step)); float64(i)*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: label(float64(i) * step)})
	}
	return ticks
}

// logTicks labels the powers of ten, and more where those are few.
func logTicks(low, high float64) (ticks []plot.Tick) {
	for power := math.Floor(math.Log10(low)); math.Pow(10, power) <= high; power++ {
		for digit := 1.0; digit < 10; digit++ {
			tick := plot.Tick{Value: digit * math.Pow(10, power)}
			if digit == 1 || high/low < 2000 && (digit == 2 || digit == 5) || high/low < 8 {
				tick.Label = label(tick.Value)
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// marks draws the Marks of both axes.
type marks struct {
	chart *Chart
	text  draw.TextStyle
}

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	line := draw.LineStyle{Color: color.Gray{90}, Width: 0.7, Dashes: []vg.Length{1.5, 1.5}}
	m.text.Color, m.text.XAlign, m.text.YAlign = line.Color, draw.XLeft, draw.YBottom
	for _, mark := range m.chart.X.Marks {
		if m.chart.X.shows(mark.At) {
			c.StrokeLine2(line, toX(mark.At), c.Min.Y, toX(mark.At), c.Max.Y)
			c.FillText(m.text, vg.Point{X: toX(mark.At) + 3, Y: c.Min.Y - 4}, mark.Label)
		}
	}
	m.text.XAlign, m.text.YAlign = draw.XRight, draw.YBottom
	for _, mark := range m.chart.Y.Marks {
		if m.chart.Y.shows(mark.At) {
			c.StrokeLine2(line, c.Min.X, toY(mark.At), c.Max.X, toY(mark.At))
			c.FillText(m.text, vg.Point{X: c.Max.X, Y: toY(mark.At) + 2}, mark.Label)
		}
	}
}
