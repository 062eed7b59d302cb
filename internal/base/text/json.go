package text

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
)

// WriteJSON writes an object on a line. It also escapes the control characters that JSON allows
// as they are, which can drive a terminal.
func WriteJSON(w io.Writer, object any) error {
	line, err := json.Marshal(object)
	if err != nil {
		return err
	}
	line = highControl.ReplaceAllFunc(line, func(c []byte) []byte { return fmt.Appendf(nil, `\u%04x`, c[len(c)-1]) })
	_, err = w.Write(append(line, '\n'))
	return err
}

// highControl's characters each end, in UTF-8, with the byte of their number.
var highControl = regexp.MustCompile(`[\x7f-\x9f]`)
