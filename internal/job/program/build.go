package program

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A Build is the SHA-256 of what an engine is made of: its program, and the files that its
// options and arguments name, such as a network, a book or a script.
type Build struct {
	Program string `json:"sha256"`
	Files   Files  `json:"files"`
}

// Files has the digests of files by their names, as they were given.
type Files map[string]string

// BuildOf reads the engine's files.
func BuildOf(c uci.Config) (b Build, err error) {
	if b.Program, err = Digest(c.Path); err == nil {
		b.Files, err = FilesOf(c)
	}
	return b, err
}

// Difference names the first thing in which the builds differ, if there is one.
func (b Build) Difference(other Build) string {
	if b.Program != other.Program {
		return "the program"
	}
	return b.Files.Difference(other.Files)
}

// Difference names the first file that differs, if there is one.
func (f Files) Difference(other Files) string {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(f)), slices.Sorted(maps.Keys(other))) {
		if f[name] != other[name] {
			return "the file " + text.Printable(name)
		}
	}
	return ""
}

// FilesOf reads what the options and arguments name, except logs, which the engine writes.
func FilesOf(c uci.Config) (Files, error) {
	files := Files{}
	for _, o := range slices.Concat(c.Options, argumentValues(c.Args)) {
		path := locate(c, o.Value)
		if path == "" || isLog(o.Name) {
			continue
		}
		digest, err := Digest(path)
		if err != nil {
			return nil, err
		}
		files[o.Value] = digest
	}
	return files, nil
}

// argumentValues reads each argument as a value of the flag before it, and as NAME=VALUE.
func argumentValues(args []string) (values []uci.Option) {
	flag := ""
	for _, arg := range args {
		values = append(values, uci.Option{Name: flag, Value: arg})
		for i, r := range arg {
			if r == '=' {
				values = append(values, uci.Option{Name: arg[:i], Value: arg[i+1:]})
			}
		}
		flag = ""
		if strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") {
			flag = arg
		}
	}
	return values
}

var (
	plainValue = regexp.MustCompile(`^(?i:-?\d*|true|false)$`)
	word       = regexp.MustCompile(`[A-Z]?[a-z]+|LOG|DEBUG`)
)

// locate returns the regular file of that name, or "". Engines look in their working folder,
// and some beside their program.
func locate(c uci.Config, name string) string {
	if plainValue.MatchString(name) {
		return ""
	}
	paths := []string{name}
	if !filepath.IsAbs(name) {
		paths = []string{filepath.Join(c.Dir, name), filepath.Join(filepath.Dir(c.Path), name)}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

func isLog(option string) bool {
	return slices.ContainsFunc(word.FindAllString(option, -1), func(w string) bool {
		return slices.Contains([]string{"log", "logs", "logfile", "logging", "debug"}, strings.ToLower(w))
	})
}

// Digest returns the SHA-256 of a file, or "" for one that may not be read, as a program can be.
func Digest(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrPermission) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), errors.Join(err, file.Close())
}
