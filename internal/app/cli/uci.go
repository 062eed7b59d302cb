package cli

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/app/uci"
)

func newUCI(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uci",
		Short: "Play through a GUI, by the Universal Chess Interface",
		Long:  "Speak UCI on standard input and output. The flags give the options their defaults.",
	}
	c := &common{cmd: cmd, con: con}
	c.addSearchFlags()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		if _, err := c.checkMachine(); err != nil {
			return err
		}
		if con.IsInteractive() {
			con.Complain(errors.New("speaking UCI: type uci, go movetime 1000 or quit; gatechess --help lists the other commands"))
		}
		// The heap is nearly all tables, and by default its garbage could grow as large as they are.
		defer debug.SetGCPercent(debug.SetGCPercent(2))
		if err := uci.Serve(con.Stdin(), con, uci.Config{Version: Version(), Choice: c.choice}); err != nil {
			return failure{err}
		}
		return nil
	}
	return cmd
}
