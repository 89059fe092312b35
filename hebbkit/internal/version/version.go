// Package version says which release of the kit this is.
package version

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// Number is the semantic version. CITATION.cff and CHANGELOG.md have it too.
const Number = "0.3.0"

// Maker goes into saved files. It has no commit, so that one version always writes the same bytes.
const Maker = "hebbkit " + Number

// SourceEnv names the folder of the kit's source. It is set by the programs that compile that source on each use.
const SourceEnv = "HEBBKIT_SOURCE"

// CommitFile holds the commit in a copy of the source that is no checkout.
const CommitFile = "COMMIT"

const digits = 7

// String is [Number], and then the commit if it is known, as in 0.3.0+4bf56b5.
func String() string { return strings.TrimSuffix(Number+"+"+Commit(), "+") }

// Commit is empty if it is not known. It ends in .modified if the source had changes that were not committed.
func Commit() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(stampedIn(info), commitOf(os.Getenv(SourceEnv)))
}

// stampedIn ignores the stamp of a user's own program, which is that of their repository.
func stampedIn(info *debug.BuildInfo) (commit string) {
	if info == nil || info.Main.Path != "hebbkit.local" {
		return ""
	}
	modified := ""
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value[:min(digits, len(setting.Value))]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			modified = ".modified"
		}
	}
	if commit == "" {
		return ""
	}
	return commit + modified
}

func commitOf(source string) string {
	if source == "" {
		return ""
	}
	if commit, err := os.ReadFile(filepath.Join(source, CommitFile)); err == nil {
		return string(commit)
	}
	// Naming the repository keeps git from finding one that merely surrounds the source.
	git := exec.Command("git", "--git-dir=.git", "describe",
		"--always", "--exclude=*", "--abbrev=7", "--dirty=.modified")
	git.Dir = source
	commit, _ := git.Output() // without git, it is not known
	return strings.TrimSpace(string(commit))
}

// Of returns the version of a module that is built into this program.
func Of(module string) string {
	info, _ := debug.ReadBuildInfo()
	for _, used := range cmp.Or(info, &debug.BuildInfo{}).Deps {
		if used.Path == module {
			return strings.TrimPrefix(cmp.Or(used.Replace, used).Version, "v")
		}
	}
	return "of an unknown version"
}
