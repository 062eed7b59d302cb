package text

import (
	"fmt"
	"strings"
)

// Find returns the entry with that name, in any case, or an error that lists the names.
func Find[T any](what, name string, table []T, nameOf func(T) string) (none T, err error) {
	for _, entry := range table {
		if strings.EqualFold(nameOf(entry), name) {
			return entry, nil
		}
	}
	return none, Unknown(what, name, Names(table, nameOf))
}

// Names returns the name of each entry.
func Names[T any](table []T, nameOf func(T) string) []string {
	names := make([]string, len(table))
	for i, entry := range table {
		names[i] = nameOf(entry)
	}
	return names
}

// Unknown is the error for a name that is none of the known ones.
func Unknown(what, name string, known []string) error {
	return fmt.Errorf("unknown %s %s (known: %s)", what, Quote(name), strings.Join(known, ", "))
}
