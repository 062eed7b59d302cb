package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/gatechess/gatechess/internal/job/backend"
)

// serveAt runs a server until stop is called, or the test ends.
func serveAt(t *testing.T, address string, players ...backend.Choice) (at string, stop func()) {
	t.Helper()
	listener, err := Listen(address)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	if players == nil {
		players = []backend.Choice{{Machine: "cpu"}, {Machine: "codeblue"}}
	}
	go func() {
		ended <- Serve(ctx, listener, Config{Players: players, Hosts: []string{"chess.test"}, Searches: DefaultSearches, Threads: 2, Hash: 64})
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

func serve(t *testing.T) string {
	t.Helper()
	address, _ := serveAt(t, "127.0.0.1:0")
	return address
}

type client struct {
	*websocket.Conn
	ctx context.Context
}

func dial(t *testing.T, address string) client {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	conn, _, err := websocket.Dial(ctx, "ws://"+address+"/ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cancel(); _ = conn.CloseNow() })
	return client{conn, ctx}
}

// ask returns the last reply, or with first the first one, as text.
func (c client) ask(request string, first bool) (string, error) {
	err := c.Write(c.ctx, websocket.MessageText, []byte(request))
	for err == nil {
		var text []byte
		var r reply
		if _, text, err = c.Read(c.ctx); err == nil && json.Unmarshal(text, &r) == nil && (first || !r.More) {
			return string(text), nil
		}
	}
	return "", err
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	address := serve(t)
	_, port, _ := net.SplitHostPort(address)
	for _, c := range []struct {
		method, path, host, origin string
		want                       int
	}{
		{"GET", "/", address, "", 200}, {"GET", "/page.js", "localhost:" + port, "http://localhost:" + port, 200}, {"GET", "/", "Chess.test", "", 200},
		{"GET", "/", "other.test:" + port, "", 403}, {"GET", "/", "localhost.other.test", "", 403},
		{"GET", "/ws", address, "http://other.test", 403}, {"GET", "/ws", address, "null", 403}, {"GET", "/ws", address, "http://127.0.0.1:1", 403},
		{"POST", "/", address, "", 405}, {"GET", "/../server.go", address, "", 404},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, "http://"+address+c.path, nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Host, request.Close = c.host, true
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := new(http.Transport).RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != c.want || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%+v: status %d, headers %v", c, response.StatusCode, response.Header)
		}
	}
	if _, err := Listen(address); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("a second server: %v", err)
	}
}

func TestRequestsAndRefusals(t *testing.T) {
	c := dial(t, serve(t))
	const shuffle = `"g1f3","g8f6","f3g1","f6g8"`
	for request, want := range map[string]string{
		`"op":"game","moves":["f2f3","e7e5","g2g4","d8h4"]`:                                               `"result":"0-1","reason":"checkmate"`,
		`"op":"game","played":true,"moves":[` + shuffle + `,` + shuffle + `]`:                             `"reason":"threefold repetition"`,
		`"op":"game","fen":"4k3/8/8/8/8/8/8/4K2R w","outOfTime":"w"`:                                      `"result":"1/2-1/2"`,
		`"op":"game","played":true,"resigned":"b","tags":[["White","a\"]\n[B"]]`:                          `[White \"a\\\"] [B\"]`,
		`"op":"search","fen":"6k1/8/8/8/8/8/r4PPP/6K1 b","player":"codeblue (planes) on model","level":2`: `"score":{"cp":-1,"mate":1},"moves":[{"uci":"a2a1"`,
		`"op":"load","text":"1. e4 Ke5 *\n\n1. d4 *","index":1`:                                           `"line":[{"uci":"d2d4","san":"d4"}]`,
		`"op":"load","text":"1. e4 Ke5 *"`:                                                                `Ke5`,
		`"op":"load","text":"1. e4 *","index":3`:                                                          `no game number`,
		`"op":"load","text":"8/8/8/8/8/8/8/4K3 w"`:                                                        `Black has no king`,
		`"op":"load","text":"1. e4 Ke5 *\n\n1. d4 *"`:                                                     `to e5"},{"title":""}],"index":1`,
		`"op":"load","text":"4k3/8/8/8/8/8/8/RK5R w HA -"`:                                                `"chess960":true`,
		`"op":"load","text":" "`:                                                                          `nothing to load`,
		`"op":"trace","fen":"rubbish"`:                                                                    `invalid position`,
		`"op":"game","moves":["e2e5"]`:                                                                    `illegal move`,
		`"op":"game","moves":[` + strings.Repeat(shuffle+",", 500) + shuffle + `]`:                        `at most 2000 plies`,
		`"op":"search","threads":3`:                                                                       `at most 2 threads and 64 MB`,
		`"op":"game","moves":["e2e4","0000","d2d4"]`:                                                      `{"uci":"0000","san":"--"}`,
		`"op":"typed","fen":"8/P6k/8/8/8/8/8/K7 w","text":"a8"`:                                           `["a7a8q","a7a8r","a7a8b","a7a8n"]`,
		`"op":"pgn","tree":{"line":[{"uci":"e2e5"}]}`:                                                     `illegal move`,
		`"op":"search","player":"belle"`:                                                                  `does not offer \"belle\"`,
		`"op":"search","time":30001`:                                                                      `at most 30s`,
		`"op":"search","lines":6`:                                                                         `at most 5 lines`,
		`"op":"search","level":-1`:                                                                        `level must be`,
		`"op":"search","device":"rtl"`:                                                                    `unknown field \"device\"`,
		`"op":"fly"`:                                                                                      `unknown operation`,
		`"op":`:                                                                                           `cannot be read`,
	} {
		if got, err := c.ask(`{"id":7,`+request+`}`, false); err != nil || !strings.Contains(got, want) {
			t.Errorf("%.80s: %.300s (%v), want %s", request, got, err, want)
		}
	}
	if _, err := c.ask(strings.Repeat(" ", maxMessage+1), false); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("a message that is too large: %v", err)
	}
}

func TestTheVariantOfARecord(t *testing.T) {
	c := dial(t, serve(t))
	const (
		plainly  = `"fen":"1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq"`
		either   = `"fen":"1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq"`
		oneSided = `"fen":"4k3/8/8/8/8/8/8/1R3KR1 w KQ"`
	)
	for _, test := range [][2]string{
		{`"op":"game",` + plainly, `w KQkq - 0 1","chess960":true`},
		{`"op":"game","chess960":false,` + plainly, `w - - 0 1","chess960":false`},
		{`"op":"game",` + either, `for Chess960 write HBhb`},
		{`"op":"game","chess960":false,"moves":["e1g1"],` + either, `1R3RK1 b k - 1 1","chess960":false`},
		{`"op":"game","chess960":true,"moves":["e1b1"],` + either, `2KR3R b hb - 1 1","chess960":true`},
		{`"op":"game",` + oneSided, `w - - 0 1","chess960":false`},
		{`"op":"game","chess960":true,"played":true,` + oneSided, `[Variant \"Chess960\"]`},
		{`"op":"search","player":"codeblue (planes) on model","level":1,` + plainly, `cannot play Chess960`},
		{`"op":"trace",` + plainly, `cannot play Chess960`},
	} {
		if got, err := c.ask(`{"id":7,`+test[0]+`}`, false); err != nil || !strings.Contains(got, test[1]) {
			t.Errorf("%s: %.300s (%v), want %s", test[0], got, err, test[1])
		}
	}
}

func TestTooManyPagesAreTold(t *testing.T) {
	address := serve(t)
	for i := range maxConnections + 1 {
		_, err := dial(t, address).ask(`{"op":"players"}`, false)
		if refused := websocket.CloseStatus(err) == websocket.StatusTryAgainLater; refused != (i == maxConnections) {
			t.Fatalf("page %d: %v", i+1, err)
		}
	}
}

func TestABoardHasOneSearchAtATime(t *testing.T) {
	s := newSlots(3)
	release, err1 := s.take("serial:a")
	_, err2 := s.take("serial:b")
	_, again := s.take("serial:a")
	release()
	if _, err3 := s.take("serial:a"); errors.Join(err1, err2, err3) != nil || !errors.As(again, new(busyError)) {
		t.Errorf("got %v, %v, %v and %v", err1, err2, again, err3)
	}
}

func heapMegabytes() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.HeapAlloc >> 20
}

// Each client asks for searches, and leaves in the middle of a long one.
func TestTwentyClients(t *testing.T) {
	address := serve(t)
	warm := dial(t, address)
	if _, err := warm.ask(`{"op":"search","time":1}`, false); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	goroutines, heap := runtime.NumGoroutine(), heapMegabytes()

	var mu sync.Mutex
	var answered, refused int
	var clients sync.WaitGroup
	for range 20 {
		c := dial(t, address)
		clients.Go(func() {
			defer func() { _ = c.CloseNow() }()
			for i, ms := range []int{100, 100, 100, 30_000} {
				got, err := c.ask(fmt.Sprintf(`{"id":%d,"op":"search","lines":3,"time":%d}`, i, ms), ms > 100)
				mu.Lock()
				if strings.Contains(got, `"lines":[{`) {
					answered++
				} else {
					refused++
					if !strings.Contains(got, `at most 4 searches at once","busy":true`) {
						t.Errorf("got %s (%v)", got, err)
					}
				}
				mu.Unlock()
				time.Sleep(40 * time.Millisecond)
			}
		})
	}
	clients.Wait()
	for deadline := time.Now().Add(15 * time.Second); runtime.NumGoroutine() > goroutines || heapMegabytes() > heap+2; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines and %d MB, from %d and %d", runtime.NumGoroutine(), heapMegabytes(), goroutines, heap)
		}
	}
	t.Logf("%d answered, %d refused", answered, refused)
	if answered < DefaultSearches || refused == 0 {
		t.Error("the limit was not put to the test")
	}
}
