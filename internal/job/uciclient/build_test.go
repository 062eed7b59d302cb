package uciclient

import (
	"os"
	"path/filepath"
	"testing"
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
		config Config
		want   bool
	}{
		{Config{Options: []Option{{"EvalFile", "f"}}}, true},
		{Config{Options: []Option{{"Catalog", "f"}}}, true},
		{Config{Options: []Option{{"EvalFile", "f"}}, Dir: t.TempDir(), Path: filepath.Join(dir, "engine")}, true},
		{Config{Args: []string{"f"}}, true},
		{Config{Args: []string{"--weights=f"}}, true},
		{Config{Args: []string{"--log=x", "f"}}, true},
		{Config{Args: []string{"--set", "eval-file=f"}}, true},
		{Config{Options: []Option{{"Debug Log File", "f"}, {"LogFile", "f"}, {"UCILog", "f"}}}, false},
		{Config{Args: []string{"--logfile=f", "--log", "f"}}, false},
		{Config{Options: []Option{{"Hash", "16"}, {"SyzygyPath", dir}, {"EvalFile", "absent"}, {"BookFile", ""}}}, false},
	} {
		if c.config.Dir == "" {
			c.config.Dir = dir
		}
		if files, err := c.config.Files(); err != nil || c.want && (len(files) != 1 || files["f"] != abc) || !c.want && len(files) > 0 {
			t.Errorf("%+v has the files %v (%v)", c.config, files, err)
		}
	}
}
