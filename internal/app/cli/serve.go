package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess/syzygy"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/app/web"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
)

type serveCommand struct {
	common
	config    web.Config
	listen    string
	more      []string
	noBrowser bool
}

const maxThreads = 256

func newServe(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "serve",
		SuggestFor: []string{"play", "gui", "web"},
		Short:      "Play, analyse and watch the array in a browser",
		Long:       "Play, analyse and watch the array in a browser.\nThe page offers every machine on its model, and first the one that --machine and --device name.",
		Example:    "  gatechess serve\n  gatechess serve --machine codeblue --device rtl --add belle=serial:/dev/ttyUSB1",
	}
	c := &serveCommand{common: common{cmd: cmd, con: con}}
	flags := cmd.Flags()
	flags.StringVar(&c.listen, "listen", "127.0.0.1:8064", "the `address` to listen on; anyone who can reach it can use the page")
	c.addMachineFlags()
	flags.StringArrayVar(&c.more, "add", nil, "also offer a chip on a device, as `machine=device`; may be repeated")
	flags.IntVar(&c.config.Searches, "searches", web.DefaultSearches, "the most `searches` at once")
	flags.IntVar(&c.config.Threads, "threads", min(runtime.NumCPU(), maxThreads), "the most `threads` that an analysis may use")
	flags.IntVar(&c.config.Hash, "hash", 256, "the largest transposition table of an analysis, in `MB`")
	flags.StringVar(&c.config.SyzygyPath, "syzygy-path", "", "the `folders` of the tablebases")
	flags.StringArrayVar(&c.config.Hosts, "allow-host", nil, "a host `name` to answer to, beside localhost; may be repeated")
	flags.BoolVar(&c.noBrowser, "no-browser", false, "do not open the page")
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := c.check(); err != nil {
			return err
		}
		return Work(c.serve)
	}
	return cmd
}

func (c *serveCommand) check() error {
	host, _, err := net.SplitHostPort(c.listen)
	if err != nil {
		return fmt.Errorf("--listen needs HOST:PORT, not %s", text.Quote(c.listen))
	}
	if host != "" {
		c.config.Hosts = append(c.config.Hosts, host)
	}
	if _, err := c.checkMachine(); err != nil {
		return err
	}
	players := []backend.Choice{c.choice}
	for _, pair := range c.more {
		name, device, ok := strings.Cut(pair, "=")
		if !ok {
			return fmt.Errorf("--add needs machine=device, not %s", text.Quote(pair))
		}
		players = append(players, backend.Choice{Machine: name, Device: device})
	}
	for _, name := range backend.MachineNames() {
		players = append(players, backend.Choice{Machine: name})
	}
	for _, p := range players {
		if _, err := p.Check(); err != nil {
			return err
		}
		if !slices.ContainsFunc(c.config.Players, func(known backend.Choice) bool { return known.String() == p.String() }) {
			c.config.Players = append(c.config.Players, p)
		}
	}
	return cmp.Or(inRange("searches", c.config.Searches, 1, 128), inRange("threads", c.config.Threads, 1, maxThreads), inRange("hash", c.config.Hash, 1, 1<<20))
}

func (c *serveCommand) serve(ctx context.Context) error {
	if c.config.SyzygyPath != "" {
		if _, err := syzygy.Open(c.config.SyzygyPath); err != nil {
			return err
		}
	}
	listener, err := web.Listen(c.listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	// A missing device shows now, and a simulator is built before a clock runs.
	for _, p := range c.config.Players {
		if p.Device != "" && p.Device != backend.Model {
			end := c.con.ShowProgress(p.String(), nil)
			e, err := p.OpenEngine()
			end()
			if err == nil {
				err = e.Close()
			}
			if err != nil {
				return err
			}
		}
	}
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		c.con.Complain(fmt.Errorf("anyone who can reach %s can use the page: it has no password", c.listen))
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	url := "http://" + address.String() + "/"
	if _, err := fmt.Fprintf(c.con, "The page is at %s (Ctrl-C ends it)\n", url); err != nil {
		return err
	}
	if !c.noBrowser && c.con.OutputIsTerminal() {
		go openBrowser(url)
	}
	return web.Serve(ctx, listener, c.config)
}

// openBrowser may fail: the address has been printed.
func openBrowser(url string) {
	switch runtime.GOOS {
	case "darwin":
		_ = exec.Command("open", url).Run()
	case "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", url).Run()
	default:
		_ = exec.Command("xdg-open", url).Run()
	}
}
