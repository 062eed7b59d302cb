package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
)

// group returns a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, RunE: wantSubcommand}
	cmd.AddCommand(commands...)
	return cmd
}

func wantSubcommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, c := range cmd.Commands() {
		names = append(names, c.Name())
	}
	last := len(names) - 1
	takes := cmd.Name() + " takes " + strings.Join(names[:last], ", ") + " or " + names[last]
	if len(args) > 0 {
		return fmt.Errorf("%s, not %s", takes, text.Quote(args[0]))
	}
	return errors.New(takes)
}

// tighten makes cobra's own commands refuse what they do not know, as ours do.
func tighten(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Args, cmd.RunE = cobra.ArbitraryArgs, wantSubcommand
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		}
	}
	root.SetFlagErrorFunc(hint)
}

// hint says how this command spells what another has a flag for.
func hint(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Value.Type() == "duration" {
		return fmt.Errorf("--%s must be a time with its unit, such as 200ms or 2s, not %s", invalid.GetFlag().Name, text.Quote(invalid.GetValue()))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := unknown.GetSpecifiedName()
	twin := map[string]string{"machine": "chip", "chip": "machine", "multipv": "lines", "lines": "multipv", "set": "option", "option": "set", "out": "pgn"}[name]
	isSetting := slices.ContainsFunc(engine.Machines(), func(m engine.Machine) bool {
		_, err := m.Setting(name)
		return err == nil
	})
	switch {
	case cmd.Flag(twin) != nil:
		return fmt.Errorf("%w: here it is --%s", err, twin)
	case isSetting && cmd.Flag("set") != nil:
		return fmt.Errorf("%w: here it is --set %s=VALUE", err, name)
	}
	return err
}

func (c *common) given(flag string) bool { return c.cmd.Flags().Changed(flag) }

// refuse is an error if one of the flags was given.
func (c *common) refuse(why string, flags ...string) error {
	for _, flag := range flags {
		if c.given(flag) {
			return fmt.Errorf("--%s cannot be used %s", flag, why)
		}
	}
	return nil
}

func inRange(flag string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("--%s must be from %d to %d, not %d", flag, least, most, value)
	}
	return nil
}

// atMost checks the number of arguments.
func (c *common) atMost(n int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case c.cmd.Flag("fen") != nil && len(args) > 0 && strings.Count(args[0], "/") == 7 && strings.Trim(strings.Fields(args[0])[0], "12345678/pnbrqkPNBRQK") == "":
			return errors.New("a position goes after --fen, in quotes")
		case len(args) <= n:
			return nil
		case c.given("fen"):
			return fmt.Errorf("unexpected argument %s: put the whole FEN in quotes", text.Quote(args[n]))
		case c.cmd.Flag("suite") != nil:
			return fmt.Errorf("unexpected argument %s: a depth goes after --depth, and a file after --suite", text.Quote(args[n]))
		}
		return fmt.Errorf("unexpected argument %s", text.Quote(args[n]))
	}
}
