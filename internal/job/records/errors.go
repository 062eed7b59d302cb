package records

import (
	"errors"
	"fmt"
)

// Bad marks an error as the fault of one record, after which the run goes on. Nil stays nil,
// and one from [Fatal] stays that.
func Bad(err error) error {
	if err == nil || errors.As(err, new(jobError)) {
		return err
	}
	return badRecord{err}
}

// Fatal marks an error as no record's fault, so that it ends the run. Nil stays nil.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return jobError{err}
}

type badRecord struct{ error }

// A jobError is not the fault of the file that is read, so it does not get its name.
type jobError struct{ error }

func (e jobError) Unwrap() error { return e.error }

// A skippedError sums up a file that was read to its end, and had bad records or none.
type skippedError struct {
	name, unit, content string
	good, bad           int
}

func (e *skippedError) Error() string {
	switch e.bad {
	case 0:
		return fmt.Sprintf("%s holds no %s", e.name, e.content)
	case 1:
		return fmt.Sprintf("%s has 1 bad %s", e.name, e.unit)
	}
	return fmt.Sprintf("%s has %d bad %ss", e.name, e.bad, e.unit)
}

// ReadToEnd reports whether a run that returned err has used every good record.
func ReadToEnd(err error) bool { return err == nil || errors.As(err, new(*skippedError)) }
