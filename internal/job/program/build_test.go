package program

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/chess/uci"
)

func TestWhichFilesArePartOfABuild(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"f", "16"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("abc"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	for _, c := range []struct {
		config uci.Config
		want   bool
	}{
		{uci.Config{Options: []uci.Option{{Name: "EvalFile", Value: "f"}}}, true},
		{uci.Config{Options: []uci.Option{{Name: "Catalog", Value: "f"}}}, true},
		{uci.Config{Options: []uci.Option{{Name: "EvalFile", Value: "f"}}, Dir: t.TempDir(), Path: filepath.Join(dir, "engine")}, true},
		{uci.Config{Args: []string{"f"}}, true},
		{uci.Config{Args: []string{"--weights=f"}}, true},
		{uci.Config{Args: []string{"--log=x", "f"}}, true},
		{uci.Config{Args: []string{"--set", "eval-file=f"}}, true},
		{uci.Config{Options: []uci.Option{{Name: "Debug Log File", Value: "f"}, {Name: "LogFile", Value: "f"}, {Name: "UCILog", Value: "f"}}}, false},
		{uci.Config{Args: []string{"--logfile=f", "--log", "f"}}, false},
		{uci.Config{Options: []uci.Option{{Name: "Hash", Value: "16"}, {Name: "SyzygyPath", Value: dir}, {Name: "EvalFile", Value: "absent"}, {Name: "BookFile", Value: ""}}}, false},
	} {
		if c.config.Dir == "" {
			c.config.Dir = dir
		}
		if files, err := FilesOf(c.config); err != nil || c.want && (len(files) != 1 || files["f"] != abc) || !c.want && len(files) > 0 {
			t.Errorf("%+v has the files %v (%v)", c.config, files, err)
		}
	}
}
