package regmap_test

import (
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/regmap"
)

func TestTheRepositoryIsCurrent(t *testing.T) {
	repository := os.DirFS("../../..")
	for _, m := range allMaps() {
		files, err := m.Files(repository)
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range files {
			if got, err := fs.ReadFile(repository, name); err != nil || string(got) != want {
				t.Errorf("%s is not what the map says (%v): run go generate ./internal/hw/regmap", name, err)
			}
		}
	}
}

func TestNothingOverlaps(t *testing.T) {
	for _, m := range allMaps() {
		next := 0
		for _, r := range m.Registers {
			if r.Word < next {
				t.Errorf("%s: %s starts at word %d, before %d", m.Chip, r.Name, r.Word, next)
			}
			next = r.Word + r.Words
		}
		if next > chip.Words {
			t.Errorf("%s has %d words", m.Chip, next)
		}
		for _, l := range m.Layouts {
			top := 32
			for _, f := range l.Fields {
				if f.Width < 1 || f.Low+f.Width > top {
					t.Errorf("%s: %s does not fit under bit %d", m.Chip, f.Name, top)
				}
				top = f.Low
				for _, v := range f.Values {
					if v.Number >= 1<<f.Width {
						t.Errorf("%s: %s does not fit in %s", m.Chip, v.Name, f.Name)
					}
				}
			}
		}
	}
}

func TestTheHeadersCompileTogether(t *testing.T) {
	var source strings.Builder
	for _, m := range allMaps() {
		source.WriteString(m.C() + m.C())
	}
	source.WriteString(`
static_assert((CODEBLUE_COMMAND | CODEBLUE_DO_UNMAKE | CODEBLUE_DO_MOVE | CODEBLUE_DO_MAKE) == 525, "a command");
static_assert((0x23a1f000u & CODEBLUE_WORD_TO_MASK) >> CODEBLUE_WORD_TO_SHIFT == 0x21, "a field");
static_assert(CODEBLUE_REG_IDENTITY == 10 && CODEBLUE_CHIP == 0xcb, "the identity");
`)
	compile := exec.Command(testtool.Path(t, "g++"), "-x", "c++", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", "-")
	compile.Stdin = strings.NewReader(source.String())
	if out, err := compile.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func allMaps() (maps []*regmap.Map) {
	for _, c := range chips.All() {
		maps = append(maps, c.Map)
	}
	return maps
}
