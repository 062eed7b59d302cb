package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli"
	"github.com/gatechess/gatechess/internal/app/cluster"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/device"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/program"
)

func newWorker(o *cluster.Options) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do the batches of any job, until Ctrl-C",
		Long:  "Do the batches of any job, until Ctrl-C.\nIt runs this program's machines on their models, and only such engines and devices as its flags name.",
		Args:  cobra.NoArgs,
	}
	w := &cluster.Worker{Permits: cluster.Permits{Engines: map[string]string{}}}
	engines := cmd.Flags().StringArray("engine", nil, "`NAME=PROGRAM`: run this for a job's cmd=NAME or --teacher NAME; may be repeated")
	cmd.Flags().StringArrayVar(&w.Devices, "device", nil, "a `device` that jobs may use, such as rtl; may be repeated")
	cmd.Flags().StringArrayVar(&w.FileOptions, "allow-option", nil, "the `name` of an option or setting that jobs may set to a path; may be repeated")
	cmd.Flags().IntVar(&w.Slots, "slots", runtime.NumCPU(), "do `N` batches at once")
	cmd.RunE = func(*cobra.Command, []string) error {
		w.Options = *o
		if w.Slots < 1 {
			return errors.New("--slots must be at least 1")
		}
		for _, name := range w.Devices {
			if _, err := device.Parse(name); err != nil {
				return err
			} else if (backend.Choice{Device: name}).Board() != "" && w.Slots > 1 {
				return errors.New("a board does one thing at a time, so its worker needs --slots 1")
			}
		}
		for _, pair := range *engines {
			name, path, ok := strings.Cut(pair, "=")
			if !ok || name == "" {
				return fmt.Errorf("--engine needs NAME=PROGRAM, not %s", text.Quote(pair))
			}
			w.Engines[name] = path
		}
		return cli.Work(func(ctx context.Context) (err error) {
			for name, path := range w.Engines {
				if w.Engines[name], err = program.Find(path, ""); err != nil {
					return fmt.Errorf("engine %s: %w", text.Quote(name), err)
				}
			}
			return w.Run(ctx)
		})
	}
	return cmd
}
