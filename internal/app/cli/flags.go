package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/device"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/job/suite"
)

// common holds the flags that mean the same in every command that has them.
type common struct {
	cmd    *cobra.Command
	con    *console.Console
	remote Remote // nil if the work is done here

	choice   backend.Choice
	settings []string
	fen      string
	out      string
	json     bool

	outIsStdout bool         // so the results are left out
	closeInput  func() error // of the file that is being read
}

func configNames() string {
	var configs []string
	for _, m := range engine.Machines() {
		if m.IsChip {
			configs = append(configs, m.Name+": "+strings.Join(m.Configs, ", "))
		}
	}
	return strings.Join(configs, "; ")
}

func (c *common) addMachineFlags() {
	flags := c.cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.choice.Machine, "machine", engine.DefaultMachine, "the machine's `name`: "+strings.Join(backend.MachineNames(), ", "))
	flags.StringVar(&c.choice.Device, "device", backend.Model, "the `device` that a chip runs on: "+strings.Join(device.Names(), ", "))
	flags.StringVar(&c.choice.Config, "config", "", "the `name` of a chip's build ("+configNames()+"; the first by default)")
	c.offer("machine", backend.MachineNames)
	c.offer("device", deviceKinds)
	c.offer("config", configsOf(&c.choice.Machine))
}

// addWaveFlag is for a command that runs one machine, on this computer.
func (c *common) addWaveFlag() {
	if c.remote == nil {
		c.cmd.Flags().StringVar(&c.choice.VCD, "vcd", "", "with --device rtl, write the waveforms to this `file`")
	}
}

func (c *common) addSearchFlags() {
	c.addMachineFlags()
	c.addWaveFlag()
	c.cmd.Flags().StringArrayVar(&c.settings, "set", nil, "a `key=value` setting of the search, such as hash=64; may be repeated")
	c.offer("set", settingsOf(&c.choice.Machine))
}

func (c *common) addPositionFlags() {
	c.cmd.Flags().StringVar(&c.fen, "fen", "startpos", "the `position` as FEN or EPD, in quotes; - reads it from standard input")
	c.addChess960Flag()
}

func (c *common) addChess960Flag() {
	c.cmd.Flags().BoolVar(&c.choice.Chess960, "chess960", false, "castle by the rules of Chess960")
}

func (c *common) addJSONFlag() {
	c.cmd.Flags().BoolVar(&c.json, "json", false, "print one JSON object per line")
}

// checkMachine completes the choice and returns its machine.
func (c *common) checkMachine() (engine.Machine, error) {
	if c.choice.Machine == "" {
		return engine.Machine{}, errors.New("--machine needs a name: " + strings.Join(backend.MachineNames(), ", "))
	}
	m, err := c.choice.Check()
	if err != nil {
		return m, err
	}
	for _, setting := range c.settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return m, fmt.Errorf("--set needs key=value, not %s", text.Quote(setting))
		}
		c.choice.Settings = append(c.choice.Settings, backend.Setting{Key: key, Value: value})
	}
	return c.choice.Check()
}

// record returns what --fen gives.
func (c *common) record(ctx context.Context) (epd.Record, error) {
	if c.fen == "-" {
		var only epd.Record
		err := c.withRecords(ctx, "-", func(file records.File) (err error) {
			only, err = suite.Only(ctx, file)
			return err
		})
		return only, err
	}
	record, err := records.ParsePosition(c.fen, c.choice.Chess960)
	if err != nil {
		return record, fmt.Errorf("--fen: %w", err)
	}
	return record, nil
}

// withEngine opens the machine's search for job.
func (c *common) withEngine(job func(*backend.Engine) error) error {
	e, err := c.choice.OpenEngine()
	if err != nil {
		return err
	}
	return cmp.Or(job(e), e.Close())
}

// withMover opens the machine's move generator for job.
func (c *common) withMover(options backend.PerftOptions, job func(*backend.Mover) error) error {
	mover, err := c.choice.OpenMover(options)
	if err != nil {
		return err
	}
	return cmp.Or(job(mover), mover.Close())
}

// stepping moves the progress bar on for each result printed.
func stepping[R any](con *console.Console, show func(R) error) func(R) error {
	return func(result R) error {
		defer con.Step()
		return show(result)
	}
}
