package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/hw/device"
)

// offer gives the shell the values of a flag. One that ends in = or : is only a beginning.
func (c *common) offer(flag string, values func() []string) {
	_ = c.cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		fitting := slices.DeleteFunc(slices.Clone(values()), func(v string) bool { return !strings.HasPrefix(v, typed) })
		if slices.ContainsFunc(fitting, func(v string) bool { return strings.HasSuffix(v, "=") || strings.HasSuffix(v, ":") }) {
			return fitting, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return fitting, cobra.ShellCompDirectiveNoFileComp
	})
}

func fixed(values ...string) func() []string { return func() []string { return values } }

var deviceKinds = fixed(device.Model, device.RTL, device.Serial+":", device.Mmap+":")

// configsOf and settingsOf read the machine's name when they are asked, after the flags so far.
func configsOf(name *string) func() []string {
	return func() []string {
		m, _ := engine.LookupMachine(*name)
		return m.Configs
	}
}

func settingsOf(name *string) func() []string {
	return func() (values []string) {
		m, _ := engine.LookupMachine(*name)
		for _, s := range m.Settings {
			choices := map[engine.SettingKind][]string{engine.Switch: {"false", "true"}, engine.Choice: s.Choices}[s.Kind]
			if choices == nil {
				choices = []string{""}
			}
			for _, choice := range choices {
				values = append(values, s.Key+"="+choice)
			}
		}
		return values
	}
}
