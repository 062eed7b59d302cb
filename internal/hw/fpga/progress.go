package fpga

import (
	"bytes"
	"regexp"
	"strconv"
)

// A routerWatch follows nextpnr's output: the number of arcs, and then a table whose fourth column is those left.
type routerWatch struct {
	tell    func(left, arcs int)
	arcs    int
	partial []byte
}

var routerLine = regexp.MustCompile(`^Info: (?:Routing (\d+) arcs| *\d+ \|[ \d]+\|[ \d]+\| *(\d+)\|)`)

func (w *routerWatch) Write(p []byte) (int, error) {
	w.partial = append(w.partial, p...)
	for {
		line, rest, whole := bytes.Cut(w.partial, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		w.partial = rest
		if m := routerLine.FindSubmatch(line); m != nil && w.tell != nil {
			n, _ := strconv.Atoi(string(m[1]) + string(m[2]))
			w.arcs = max(w.arcs, n)
			w.tell(n, w.arcs)
		}
	}
}
