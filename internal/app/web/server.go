// Package web serves the page: its files, and one WebSocket over which it asks for all chess.
// The server keeps no game. Each request brings its own, so a lost connection loses nothing.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
)

//go:embed static
var static embed.FS

// The limits, which docs/page.md states.
const (
	maxMessage     = 1 << 20 // bytes
	maxPlies       = 2000
	maxTags        = 1024
	maxConnections = 64
	maxLines       = 5
	maxSearchTime  = 30 * time.Second
	hashMegabytes  = 16 // unless a page asks for more
	// DefaultSearches lets two pages analyse at once: each searches a position and reviews a game.
	DefaultSearches = 4
)

// The board's library sets style attributes, which can load nothing under the other rules.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Config is what the person who starts the server decides. No request can add to it.
type Config struct {
	Players  []backend.Choice // the first is the default
	Hosts    []string         // names that it may be reached by, beside localhost and addresses
	Searches int              // at once
	// Threads and Hash, in MB, are the most for one search.
	Threads, Hash int
	SyzygyPath    string
}

type server struct {
	Config
	files       http.Handler
	connections chan struct{} // holds a token for each
	searches    *slots
	sessions    sync.WaitGroup
}

// Listen opens the address, or says plainly why it cannot.
func Listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	const windowsInUse = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsInUse) {
		return nil, fmt.Errorf("the port of %s is already in use: stop the other program, or choose another with --listen", address)
	}
	return listener, err
}

// Serve answers until ctx ends, and returns once every search has.
func Serve(ctx context.Context, listener net.Listener, c Config) error {
	files, err := fs.Sub(static, "static")
	if err != nil {
		return err
	}
	s := &server{Config: c, files: http.FileServerFS(files), connections: make(chan struct{}, maxConnections), searches: newSlots(c.Searches)}
	ctx, cancel := context.WithCancel(ctx)
	h := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 32 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	closed := make(chan struct{})
	context.AfterFunc(ctx, func() {
		grace, stop := context.WithTimeout(context.Background(), time.Second)
		defer stop()
		_, _ = h.Shutdown(grace), h.Close()
		close(closed)
	})
	if err = h.Serve(listener); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	cancel()
	<-closed
	s.sessions.Wait()
	return err
}

// knowsHost keeps out a foreign page whose name has been pointed at this computer. An address
// cannot be pointed anywhere.
func (s *server) knowsHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || slices.ContainsFunc(append([]string{"localhost"}, s.Hosts...), func(known string) bool { return strings.EqualFold(known, name) })
}

func isSameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-cache",
	} {
		w.Header().Set(name, value)
	}
	switch {
	case !s.knowsHost(r.Host):
		http.Error(w, "this server is not known as "+text.Quote(r.Host)+": start it with --allow-host to add a name", http.StatusForbidden)
	case !isSameOrigin(r):
		http.Error(w, "requests from other sites are refused", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD are answered", http.StatusMethodNotAllowed)
	case r.URL.Path == "/ws":
		s.converse(w, r)
	default:
		s.files.ServeHTTP(w, r)
	}
}
