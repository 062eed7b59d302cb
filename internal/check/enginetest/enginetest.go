// Package enginetest turns a test binary into a UCI engine that breaks on request.
package enginetest

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gatechess/gatechess/chess"
)

// Flag makes the binary an engine, if it is the first argument. The second is its behaviour:
//
//	sound       plays a legal move that depends only on the position
//	slow        does so after the option Delay, in milliseconds
//	noisy       writes a megabyte to standard error before each move
//	rude        has a name and an illegal move that would break a PGN file or a terminal
//	mute        never answers uci
//	deaf        stops reading once it is ready
//	unplugged   is gatechess on a device that fails at the second move of each game
//	crash, hang, chatter, flood, illegal, malformed, empty
//	            fail in that way at the second move of each game
//
// The option Score is the score it reports, and Log a file to which it adds its process
// id and each go command.
const Flag = "-engine"

// Main plays the engine and exits if the arguments ask for it. Call it first in TestMain.
func Main() {
	if len(os.Args) < 3 || os.Args[1] != Flag {
		return
	}
	e := engine{behaviour: os.Args[2], options: map[string]string{"Score": "0"}}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		e.obey(lines.Text())
	}

	syscall.Exit(0) // os.Exit would wait a second for the race detector
}

type engine struct {
	behaviour string
	options   map[string]string
	position  chess.Position
	moves     int // in this game
}

func (e *engine) obey(line string) {
	switch command, rest, _ := strings.Cut(line, " "); command {
	case "uci":
		e.hangIf("mute")
		name := e.behaviour
		if name == "rude" {
			name += " \"] {x} \\ \x1b[2J"
		}
		if name == "unplugged" {
			name = "gatechess unplugged"
		}
		fmt.Print("id name "+name+"\r\n",
			"option name Score type spin default 0 min -9999 max 9999\n",
			"option name Delay type spin default 0 min 0 max 9999\n",
			"option name Log type string default\n",
			"option name EvalFile type string default\n",
			"option name Playing Style type combo default Very Solid var Very Solid var Wild\n",
			"option name UCI_Chess960 type check default false\n",
			"uciok\n")
	case "setoption":
		name, value, _ := strings.Cut(strings.TrimPrefix(rest, "name "), " value ")
		e.options[name] = value
	case "isready":
		fmt.Println("readyok")
		e.hangIf("deaf")
	case "ucinewgame":
		e.moves = 0
	case "position":
		e.setPosition(rest)
	case "go":
		e.log(line)
		e.moves++
		if e.moves != 2 || !e.fail() {
			e.move()
		}
	}
}

func (e *engine) hangIf(behaviour string) {
	if e.behaviour == behaviour {
		time.Sleep(2 * time.Minute) // not for ever, in case the test is what is broken
		os.Exit(1)
	}
}

func (e *engine) setPosition(text string) {
	start, moves, _ := strings.Cut(text, " moves ")
	e.position = chess.StartPosition()
	if fen, ok := strings.CutPrefix(start, "fen "); ok {
		parse := chess.ParseFEN
		if e.options["UCI_Chess960"] == "true" {
			parse = chess.ParseFEN960
		}
		e.position = must(parse(fen))
	}
	for move := range strings.FieldsSeq(moves) {
		e.position.PlayUnchecked(must(e.position.ParseUCI(move)))
	}
}

func (e *engine) log(line string) {
	if path := e.options["Log"]; path != "" {
		file := must(os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666))
		must(fmt.Fprintln(file, os.Getpid(), line))
		must(0, file.Close())
	}
}

func (e *engine) fail() bool {
	e.hangIf("hang")
	switch e.behaviour {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "chatter":
		for {
			fmt.Println("info depth 1 score cp 1")
		}
	case "flood":
		for {
			fmt.Print(strings.Repeat("x", 4096))
		}
	case "illegal":
		fmt.Println("bestmove a1h7")
	case "malformed":
		fmt.Println("bestmove castles")
	case "rude":
		fmt.Println("bestmove }\x1b[2J{\"")
	case "unplugged":
		fmt.Println("info string the search failed, so the move may be poor")
		return false
	case "empty":
		fmt.Println("bestmove")
	default:
		return false
	}
	return true
}

func (e *engine) move() {
	switch e.behaviour {
	case "slow":
		time.Sleep(time.Duration(must(strconv.Atoi(e.options["Delay"]))) * time.Millisecond)
	case "noisy":
		must(os.Stderr.Write(make([]byte, 1<<20)))
	}
	moves := e.position.LegalMoves()
	slices.Sort(moves)
	move := moves[e.position.Hash()%uint64(len(moves))]
	fmt.Printf("info depth 3 score cp %s nodes 42 pv %v\nbestmove %v\n", e.options["Score"], move, move)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
