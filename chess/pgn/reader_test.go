package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

// outline reads to the end, and gives "line=plies result" for a game and "line!" for a bad one.
func outline(r io.Reader) (games, causes string) {
	var seen []string
	for reader := pgn.NewReader(r); ; {
		game, err := reader.Read()
		var bad *pgn.LineError
		switch {
		case errors.Is(err, io.EOF):
			return strings.Join(seen, ", "), causes
		case errors.As(err, &bad):
			seen, causes = append(seen, fmt.Sprint(bad.Line, "!")), causes+err.Error()+"\n"
		case err != nil:
			return strings.Join(append(seen, "stop"), ", "), causes + err.Error()
		default:
			seen = append(seen, fmt.Sprintf("%d=%d %v", game.Line, len(game.Moves), game.Result))
		}
	}
}

func readOne(text string) *pgn.Game { return must(pgn.NewReader(strings.NewReader(text)).Read()) }

const (
	event = "[Event \"a\"]\n"
	won   = "[Result \"1-0\"]\n"
	good  = "[Event \"b\"]\n1. d4 {x} d5 0-1\n"
)

// checkOutlines takes a text, its outline and a part of its errors for each name.
func checkOutlines(t *testing.T, cases map[string][3]string) {
	t.Helper()
	for name, c := range cases {
		for _, r := range []io.Reader{strings.NewReader(c[0]), iotest.OneByteReader(strings.NewReader(c[0]))} {
			if got, causes := outline(r); got != c[1] || !strings.Contains(causes, c[2]) {
				t.Errorf("%s: got %s, want %s (%s)\n%s", name, got, c[1], c[2], causes)
			}
		}
	}
}

func TestWhereGamesEnd(t *testing.T) {
	checkOutlines(t, map[string][3]string{
		"no result, then tags":  {event + won + "1. e4\n" + good, "3!, 4=2 0-1", "cut short"},
		"cut, then joined":      {event + won + "1. e4 e5" + good, "3!, 3=2 0-1", "cut short"},
		"cut at the end":        {good + event + won + "1. e4 e5\n", "1=2 0-1, 5!", "cut short"},
		"cut after a number":    {"1. e4 e5 2.", "1!", "cut short"},
		"cut in the tags":       {good + event, "1=2 0-1, 3!", "cut short"},
		"cut in a tag":          {good + "[Eve", "1=2 0-1, 3!", "expected a tag"},
		"mate needs no result":  {"[Result \"0-1\"] 1. f3 e5 2. g4 Qh4#", "1=4 0-1"},
		"tags only":             {event + won + "\n" + good, "2!, 4=2 0-1", "cut short"},
		"tags only, no gap":     {event + good, "1!, 2=2 0-1", "cut short"},
		"tags only, reordered":  {"[White \"a\"]\n\n[Date \"?\"]\n[White \"b\"]\n1. e4 *", "1!, 3=1 *", "cut short"},
		"tag said twice":        {event + won + won + "1. e4 1-0", "1=1 1-0"},
		"comment among tags":    {event + "; x\n" + won + "1. e4 1-0", "1=1 1-0"},
		"bare games":            {"1. e4 e5\n1. d4 d5\n\n1.c4 1.Nf3 1-0 1. g3", "1=2 *, 2=2 *, 4=1 *, 4=1 1-0, 4=1 *"},
		"Black's number":        {"1. e4 1. e5 2. Nf3 2. ... Nc6", "1=4 *"},
		"lists of moves":        {"e4 e5\n\nd4 d5\nd2d4", "1=2 *, 3=2 *, 4=1 *"},
		"one list or two":       {"e4 e5\nd4 d5", "2!", "start another"},
		"bad bare game":         {"1. e5 e5\n\n1. d4", "1!, 3=1 *", "White's move 1"},
		"open comment":          {event + "1. e4 {x e5 1-0\n" + good, "2!, 3=2 0-1", "comment is not closed"},
		"open comment, a line":  {`1. e4 {x 1-0 [Event "}"] 1. d4 d5 0-1`, "1!, 1=2 0-1"},
		"open comment, bare":    {"1. e4 {x e5 1-0\n\n1. d4 {y} d5 *", "1!, 3=2 *"},
		"open comment in game":  {"1. e4 {x e5 2. d4 {y} d5 *", "1!"},
		"open comment above":    {"{x\n" + good, "1!, 2=2 0-1"},
		"tags in a comment":     {"1. e4 {see\n" + event + "a} e5 {a { b} *", "1=2 *"},
		"open variation":        {"1. e4\n(1. d4 1-0\n" + good, "2!, 3=2 0-1", "variation is not closed"},
		"open variation, bare":  {"1. e4 (1. d4 d5\n\n1. c4", "1!, 3=1 *"},
		"result in a variation": {"1. e4 (1. d4 1-0) e5 *", "1=2 *"},
		"illegal in variation":  {"1. e4\n(1. e5) e5 *\n" + good, "2!, 3=2 0-1", "illegal move"},
		"stray bracket":         {"1. e4 ) e5 *", "1!", "no variation"},
		"variation first":       {event + "(1. d4) 1. e4 *", "2!", "no move before"},
		"null move in check":    {"1. e4 f6 2. Qh5+ -- *", "1!", "cannot pass"},
		"two results":           {won + "1. e4 0-1", "2!", "Result tag says 1-0"},
		"moves after a result":  {"1. e4 1-0 e5 2. Nf3 1-0\n" + good, "1=1 1-0, 1!, 2=2 0-1"},
		"open tag":              {"[Event \"a]\n" + won + "1. e4 1-0\n" + good, "1!, 4=2 0-1", `"Event" is not closed`},
		"bad FEN":               {event + "[FEN \"8/8\"]\n1. e4 *\n" + good, "2!, 4=2 0-1", "FEN tag"},
		"other rules":           {event + "[Variant \"Atomic\"]\n1. e4 *", "2!", "Atomic"},
		"bad NAG":               {"1. e4 $256 *", "1!", "NAG"},
		"control character":     {"1. e4 \x1b[2J *", "1!", `\x1b`},
		"typography":            {"1.\u00a0e4 1…e5!?+− ½–½ {agreed}\r\n\ufeff" + good, "1=2 1/2-1/2, 2=2 0-1"},
		"glued":                 {"1.f3,e5 2.g4?? Qh4#0-1", "1=4 0-1"},
		"titles":                {"[pgn]\n" + good + "-----\nGame 2\n" + good + "[/pgn]\nThe end", "2=2 0-1, 6=2 0-1"},
		"moves after prose":     {"Look: 1. e4 e5 2. Nf3 *\n" + good, "1!, 2=2 0-1"},
		"prose alone":           {"\nprose\nprose", "2!", "expected tags or moves"},
		"nothing":               {" \n; x\n", ""},
	})
}

const fromFEN = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 3 41\"]\n"

func TestMoveNumbers(t *testing.T) {
	checkOutlines(t, map[string][3]string{
		"jump":           {"1. e4 e5 2. Nf3 Nc6\n\n25. Bb5 a6 26. Ba4 1-0\n" + good, "3!, 4=2 0-1", `expected move number 3, not "25"`},
		"lost moves":     {"1. e4 e5 2. Nf3 Nc6 4.Bb5 *", "1!", "move number 3"},
		"going back":     {"1. e4 e5 2. Nf3 Nc6 2. Bb5 *", "1!", "move number 3"},
		"overflow":       {"1. e4 e5 18446744073709551618. Nf3 *", "1!", "move number 2"},
		"after a result": {event + "\n1. e4 e5 * 2. Nf3 Nc6 *\n", "1=2 *, 3!", "move number 1"},
		"late start":     {event + "2. Nf3 Nc6 *", "2!", "move number 1"},
		"some left out":  {"e4 e5 2 Nf3 ... Nc6 Bb5 3... a6 *", "1=6 *"},
		"in a variation": {"1. e4 e5 (7. c5 9. Nf3) 2. Nf3 *", "1=3 *"},
		"FEN, from 1":    {fromFEN + "1... Kd7 2. Kd2 Kd6 3. e4 *", "1=4 *"},
		"FEN, in pairs":  {fromFEN + "1. Kd7 Kd2 2. Kd6 e4 *", "1=4 *"},
		"FEN, from any":  {fromFEN + "17... Kd7 18. Kd2 *", "1=2 *"},
		"FEN, jump":      {fromFEN + "17... Kd7 42. Kd2 *", "2!", "move number 18"},
		"null move":      {"1. e4 0000 2. d4 *", "1=3 *"},
	})
}

func TestResults(t *testing.T) {
	checkOutlines(t, map[string][3]string{
		"star against the tag":  {event + won + "\n[Site \"b\"]\n\n1. d4 *\n", "6!", "Result tag says 1-0"},
		"cut, then a bare game": {won + "1. e4 e5\n\n1. d4 *", "2!, 4=1 *", "cut short"},
		"unfinished, then tags": {event + "1. e4\n" + good, "1=1 *, 3=2 0-1"},
		"mate, then tags":       {"[Result \"0-1\"] 1. f3 e5 2. g4 Qh4#\n" + good, "1=4 0-1, 2=2 0-1"},
		"forfeit":               {event + won + "\n1-0\n\n1. e4 *", "1=0 1-0, 6=1 *"},
		"spaced":                {"1. e4 1 - 0\n1. e4 1 – 0\n1. e4 0 : 1\n1. e4 ½ - ½\n1. e4 0- 1\n1. e4 1 -0", "1=1 1-0, 2=1 1-0, 3=1 0-1, 4=1 1/2-1/2, 5=1 0-1, 6=1 1-0"},
		"number and null move":  {"1 -- e5 *", "1=2 *"},
		"variation, NAG":        {"1. e4 e5 (1... c5 1-0 $1) 2. Nf3 1-0", "1=3 1-0"},
		"variation, signs":      {"1. e4 e5 (1... c5 1 - 0 +-) (1... e6 * ; x\n) (1... c6 0-1 (1... d6)) 2. Nf3 *", "1=3 *"},
	})
}

func TestCommentSwallowsGame(t *testing.T) {
	checkOutlines(t, map[string][3]string{
		"tags":        {event + won + "\n1. e4 e5 {open 1-0\n\n" + event + won + "\n1. d4 d5 oops} 2. Nf3 1-0\n" + good, "4!, 9!, 10=2 0-1", "not closed"},
		"no result":   {"1. e4 e5 {open\n" + event + "1. d4 d5 oops} 2. Nf3 *", "1!, 3!", "not closed"},
		"no moves":    {"1. e4 e5 {open\n" + event + won + "oops} 2. Nf3 1-0", "1!, 4!", "not closed"},
		"no tags":     {"1. e4 e5 {open 1-0\n\n1. d4 d5 oops} 2. Nf3 1-0", "1!, 3!", "not closed"},
		"quoted game": {"1. e4 {as in [Event \"a\"]\n1. e4 c5 1-0\n\nand others} e5 *", "1=2 *"},
	})
}

func TestProseOrGame(t *testing.T) {
	checkOutlines(t, map[string][3]string{
		"other language":    {"1. e4 e5 1-0\n\n1. Sf3 Sf6 2. Sc3 Sc6 0-1\n\n1. d4 *\n", "1=2 1-0, 3!, 5=1 *", "Sf3"},
		"lower case":        {good + "\n1. nf3 d5 2. g3 c5\n\n" + good, "1=2 0-1, 4!, 6=2 0-1"},
		"a move a line":     {good + "1. Sf3 Sf6\n2. Sc3 Sc6\n" + good, "1=2 0-1, 3!, 5=2 0-1"},
		"descriptive":       {good + "1. P-K4 P-K4 2. P-Q4\n" + good + "1. P-K4 1-0", "1=2 0-1, 3!, 4=2 0-1, 6!"},
		"contents":          {"1. Openings\n2. Endings\n1.2.2024\n" + good, "4=2 0-1"},
		"heading":           {event + "\nMy best game\n\n1. e4 e5 *", "1=2 *"},
		"headings":          {event + "*** 2024 ***\n1. Round (rapid)\n-----\n{x} 1. e4 e5 *", "1=2 *"},
		"heading, FEN":      {fromFEN + "Black to play\n41... Kd7 *", "1=1 *"},
		"heading, bad game": {event + "My game\n1. Sf3 *", "3!", "Sf3"},
		"heading alone":     {event + "My game\n" + good, "2!, 3=2 0-1"},
		"moves, no heading": {fromFEN + "Rd7\n42. Kd2 *", "2!"},
		"tag, no heading":   {event + "White \"a\"]\n1. e4 *", "2!"},
	})
}

func TestTagValues(t *testing.T) {
	for text, want := range map[string]string{
		`[Event "The "Big" Open"]`: `The "Big" Open`,
		`[Event "a \"b\"] \\"]`:    `a "b"] \`,
		`[Event "C:\games\"]`:      `C:\games\`,
		`[ event  "[a] " ]`:        `[a] `,
		`[Event “é”]`:              `é`,
		"[Event \"\xe9\x80\"]":     `é€`,
	} {
		if got := readOne(text + "\n*").Tag("Event"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestChess960(t *testing.T) {
	const game = `[FEN "1r2k1r1/8/8/8/8/8/8/R4KR1 w GAgb - 0 1"] 1. O-O-O Kf8 *`
	byOption := pgn.NewReader(strings.NewReader(game))
	byOption.Chess960 = true
	for _, g := range []*pgn.Game{must(byOption.Read()), readOne(`[Variant "Fischerandom"]` + game)} {
		if got := must(g.Final()).String(); got != "1r3kr1/8/8/8/8/8/8/2KR2R1 w - - 2 2" {
			t.Errorf("got %s", got)
		}
	}
}

func TestErrorsWrapTheCause(t *testing.T) {
	if _, err := pgn.NewReader(strings.NewReader(testdata("ambiguous-san.pgn"))).Read(); !errors.Is(err, chess.ErrAmbiguousMove) {
		t.Errorf("got %v", err)
	}
}

func TestNoCutGivesAShorterGame(t *testing.T) {
	const text = won + "\n1. e4 {a} e5 (1... c5) 2. Nf3 $1 Nc6 1-0"
	whole := must(readOne(text).Final()).String()
	for n := 1; n < len(text); n++ {
		if got, _ := finals(strings.NewReader(text[:n])); !slices.Equal(got, []string{"error"}) {
			t.Errorf("%q gave %q", text[:n], got)
		}
	}
	const unfinished = "1. e4 e5 2. Nf3 Nc6 *"
	broken := errors.New("broken")
	for n := range len(unfinished) {
		if got, err := finals(io.MultiReader(strings.NewReader(unfinished[:n]), iotest.ErrReader(broken))); got != nil || !errors.Is(err, broken) {
			t.Errorf("a failure after %q gave %q, %v", unfinished[:n], got, err)
		}
	}
	for _, data := range []string{gzipped(unfinished), zstdPacked(unfinished)} {
		for n := 4; n < len(data); n++ {
			if got, err := finals(strings.NewReader(data[:n])); got != nil && got[0] != whole || errors.Is(err, io.EOF) {
				t.Errorf("%q gave %q, %v", data[:n], got, err)
			}
		}
	}
}

// The limits that the package's documentation promises.
const maxGameSize, maxElements, maxDepth, maxTags = 4 << 20, 100_000, 256, 1024

func TestLimits(t *testing.T) {
	nested := func(n int) string { return "1. e4 " + strings.Repeat("(1. e4 ", n) + strings.Repeat(")", n) + "*\n" }
	for name, c := range map[string][3]string{
		"deepest":       {nested(maxDepth), "1=1 *"},
		"too deep":      {nested(maxDepth + 1), "1!", "nested too deeply"},
		"most moves":    {event + strings.Repeat("-- ", maxElements) + "*", fmt.Sprintf("1=%d *", maxElements)},
		"many comments": {"1. e4 " + strings.Repeat("{}", maxElements) + "*", "1!", "comments"},
		"many tags":     {strings.Repeat(`[A "a"]`, maxTags+1) + "*", "1!", "tags"},
		"long comment":  {"1. e4 {" + strings.Repeat("x", maxGameSize) + "} *", "1!", "bytes"},
		"long tag":      {`[A "` + strings.Repeat("x", maxGameSize) + `"] *`, "1!", "bytes"},
	} {
		got, causes := outline(strings.NewReader(c[0] + good))
		if first, next, _ := strings.Cut(got, ", "); first != c[1] || !strings.HasSuffix(next, "=2 0-1") || len(next) > 7 || !strings.Contains(causes, c[2]) {
			t.Errorf("%s: got %s\n%s", name, got, causes)
		}
	}
	const games = 2 * maxGameSize / 1000
	oneLine := "1. e4 {open " + strings.Repeat(`[Event "`+strings.Repeat("x", 1000)+`"] 1. e4 * `, games)
	if got, _ := outline(strings.NewReader(oneLine)); got != "1!"+strings.Repeat(", 1=1 *", games) {
		t.Errorf("a file on one line: got %.100s", got)
	}
}

// endless repeats its text.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestEndlessInput(t *testing.T) {
	for _, start := range []string{"", "1. e4 "} {
		for _, unit := range []string{" ", "\n", "x", "x ", "\x00", "é", "(", "{", "{}", "[", `[A "`, `[A "a"]`, ";\n", "1.", "$1"} {
			r := &endless{text: strings.Repeat(unit, 4096)}
			reader := pgn.NewReader(io.MultiReader(strings.NewReader(start), r))
			_, err := reader.Read()
			if err == nil { // the game before endless tags
				_, err = reader.Read()
			}
			if err == nil || r.read > 3*maxGameSize {
				t.Errorf("%q and then %q: got %v after %d bytes", start, unit, err, r.read)
			}
		}
	}
	if got, causes := outline(&endless{text: strings.Repeat("x", 4096)}); got != "1!, stop" {
		t.Errorf("got %s\n%s", got, causes)
	}
}
