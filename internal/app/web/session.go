package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/gatechess/gatechess/internal/app/web/replay"
	"github.com/gatechess/gatechess/internal/app/web/walkthrough"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A request has the fields of every operation; web/src/protocol.ts says which each uses.
type request struct {
	ID int    `json:"id"`
	Op string `json:"op"`
	gameRequest
	searchRequest
	Tree        tree   `json:"tree"`
	Job         string `json:"job"` // to stop; "" is all
	Text        string `json:"text"`
	Index       int    `json:"index"`
	Least       bool   `json:"leastValuable"`
	ChecksFirst bool   `json:"checksFirst"`
	Depth       int    `json:"depth"`
	Cores       int    `json:"cores"`
}

// A reply is the last to its request unless it says that there is more.
type reply struct {
	ID     int    `json:"id"`
	More   bool   `json:"more,omitzero"`
	Result any    `json:"result,omitzero"`
	Error  string `json:"error,omitzero"`
	Busy   bool   `json:"busy,omitzero"` // the same request may succeed later
}

// A session is one page. It runs at most one job of each kind.
type session struct {
	*server
	ctx  context.Context
	conn *websocket.Conn
	jobs map[string]func() // each ends its job, and waits for that
}

func (s *server) converse(w http.ResponseWriter, r *http.Request) {
	s.sessions.Add(1)
	defer s.sessions.Done()
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	select {
	case s.connections <- struct{}{}:
		defer func() { <-s.connections }()
	default:
		_ = conn.Close(websocket.StatusTryAgainLater, fmt.Sprintf("%d pages are connected already, which is the limit", maxConnections))
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	c := &session{s, ctx, conn, map[string]func(){}}
	defer c.stop("")
	defer cancel()
	for conn.SetReadLimit(-1); ; {
		_, reader, err := conn.Reader(ctx)
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(reader, maxMessage+1))
		if err != nil || len(message) > maxMessage {
			_ = conn.Close(websocket.StatusMessageTooBig, fmt.Sprintf("a message may have at most %d bytes", maxMessage))
			return
		}
		c.handle(message)
	}
}

// send drops a page that does not read, so that it cannot hold a search up.
func (c *session) send(r reply) {
	ctx, cancel := context.WithTimeout(c.ctx, 10*time.Second)
	defer cancel()
	text, err := json.Marshal(r)
	if err != nil || c.conn.Write(ctx, websocket.MessageText, text) != nil {
		_ = c.conn.CloseNow()
	}
}

func (c *session) answer(id int, result any, err error) {
	if err != nil {
		c.send(reply{ID: id, Error: err.Error(), Busy: errors.As(err, new(busyError))})
	} else {
		c.send(reply{ID: id, Result: result})
	}
}

func (c *session) stop(job string) {
	for op, end := range c.jobs {
		if job == "" || job == op {
			end()
			delete(c.jobs, op)
		}
	}
}

// begin runs a job in place of the last one of its kind.
func (c *session) begin(r *request, job func(context.Context, *request, func(any)) (any, error)) {
	c.stop(r.Op)
	ctx, cancel := context.WithCancel(c.ctx)
	done := make(chan struct{})
	c.jobs[r.Op] = func() { cancel(); <-done }
	go func() {
		defer close(done)
		result, err := job(ctx, r, func(part any) { c.send(reply{ID: r.ID, More: true, Result: part}) })
		c.answer(r.ID, result, err)
	}()
}

func (c *session) handle(message []byte) {
	var r request
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		c.answer(r.ID, nil, fmt.Errorf("the request cannot be read: %w", err))
		return
	}
	var result any
	var err error
	switch r.Op {
	case "search":
		c.begin(&r, c.search)
		return
	case "review":
		c.begin(&r, c.review)
		return
	case "stop":
		c.stop(r.Job)
	case "ping":
	case "typed":
		result, err = r.typed(r.Text)
	case "pgn":
		result, err = writeTree(&r)
	case "players":
		result = c.describe()
	case "game":
		result, err = r.view()
	case "load":
		result, err = load(r.Text, r.Index)
	case "trace":
		result, err = trace(&r)
	case "replay":
		result, err = c.replay(&r)
	default:
		err = fmt.Errorf("unknown operation %s", text.Quote(r.Op))
	}
	c.answer(r.ID, result, err)
}

func trace(r *request) (*walkthrough.Walkthrough, error) {
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	return walkthrough.Of(game.Position(), movegen.Request{LeastValuable: r.Least, ChecksFirst: r.ChecksFirst})
}

func (c *session) replay(r *request) (*replay.Replay, error) {
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	return replay.Of(c.ctx, game.Position(), r.Depth, r.Cores)
}
