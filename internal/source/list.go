package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dppsum/internal/document"
)

// List expands folders into their files, in the order of their names. No path
// means standard input. Whatever is wrong with an entry shows when it is read.
func List(paths []string) []Entry {
	if len(paths) == 0 {
		paths = []string{Stdin}
	}
	var entries []Entry
	for _, path := range paths {
		info, err := os.Stat(path)
		if path != Stdin && err == nil && info.IsDir() {
			entries = walk(entries, Entry{Path: path})
		} else {
			entries = append(entries, Entry{Path: path})
		}
	}
	return entries
}

func walk(entries []Entry, folder Entry) []Entry {
	children, err := os.ReadDir(folder.Path)
	if err != nil {
		folder.err = err
		entries = append(entries, folder)
	}
	if isMaildir(folder.Path, children) {
		return walkMaildir(entries, folder.Path, children)
	}
	entries = slices.Grow(entries, len(children))
	prefix := strings.TrimSuffix(filepath.Join(folder.Path, "_"), "_") // cleaned once for all
	for _, child := range children {
		if isHidden(child.Name()) {
			continue
		}
		entry := Entry{Path: prefix + child.Name(), InFolder: true}
		if child.IsDir() && !holdsPageParts(child.Name(), children) {
			entries = walk(entries, entry)
			continue
		}
		entry.err = checkFile(entry.Path, child.Type())
		entries = append(entries, entry)
	}
	return entries
}

// walkMaildir lists the messages of cur/ and new/ together, by their names, which
// start with the time of delivery. Those in tmp/ are not yet whole, and the
// files beside the three are a mail server's indexes.
func walkMaildir(entries []Entry, path string, children []fs.DirEntry) []Entry {
	var messages, others []Entry
	for _, child := range children {
		folder := Entry{Path: filepath.Join(path, child.Name()), InFolder: true}
		switch name := child.Name(); {
		case name == "cur", name == "new":
			messages = walk(messages, folder)
		case name == "tmp", isHidden(name):
		case child.IsDir():
			others = walk(others, folder)
		default:
			folder.err = document.ErrUnsupported
			others = append(others, folder)
		}
	}
	for i, message := range messages {
		messages[i].isMail = true
		if errors.Is(message.err, errNotProse) { // the name ends with that of a host, such as example.sh
			messages[i].err = nil
		}
	}
	slices.SortStableFunc(messages, func(a, b Entry) int { return strings.Compare(filepath.Base(a.Path), filepath.Base(b.Path)) })
	return slices.Concat(entries, messages, others)
}

// isMaildir tells a Maildir from a folder that only happens to hold cur/ and new/.
func isMaildir(path string, children []fs.DirEntry) bool {
	if !hasFolder(children, "cur") || !hasFolder(children, "new") {
		return false
	}
	for _, folder := range []string{"cur", "new"} {
		files, _ := os.ReadDir(filepath.Join(path, folder)) // the walk reports a failure
		for _, file := range files {
			if !isHidden(file.Name()) {
				return hasFolder(children, "tmp") || startsWithTime(file.Name())
			}
		}
	}
	return hasFolder(children, "tmp")
}

// startsWithTime reports whether a name starts with a Unix time in seconds.
func startsWithTime(name string) bool {
	const leastDigits = 9
	return len(name)-len(strings.TrimLeft(name, "0123456789")) >= leastDigits
}

func hasFolder(children []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == name && child.IsDir() })
}

var errNotProse = fmt.Errorf("%w kind of file", document.ErrUnsupported)

// checkFile follows a link to a file but not one to a folder, which keeps the
// walk inside its tree and out of loops. A pipe or a device could block for ever.
func checkFile(path string, mode fs.FileMode) error {
	if mode&fs.ModeSymlink != 0 {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		mode = info.Mode()
	}
	if !mode.IsRegular() {
		return document.ErrUnsupported
	}
	if isNotProse(path) {
		return errNotProse
	}
	return nil
}

// isHidden includes the lock files of Microsoft Office and the litter of other desktops.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX" || name == "desktop.ini"
}

// holdsPageParts recognises the folder of scripts and frames that a browser
// saves beside a page.
func holdsPageParts(name string, siblings []fs.DirEntry) bool {
	page, ok := strings.CutSuffix(name, "_files")
	return ok && slices.ContainsFunc([]string{page + ".html", page + ".htm"}, func(want string) bool {
		_, found := slices.BinarySearchFunc(siblings, want, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		return found
	})
}

// isNotProse knows program text and settings, which would pass for plain text,
// and media and archives, which may be too large to be worth opening.
func isNotProse(path string) bool {
	switch strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) {
	case "js", "mjs", "ts", "tsx", "jsx", "css", "scss", "map", "svg", "go", "py", "rs", "java", "cpp", "rb", "php", "sh", "bat", "ps1", "sql",
		"yaml", "yml", "toml", "ini", "lock", "ipynb", "ps", "eps",
		"png", "jpg", "jpeg", "gif", "webp", "ico", "heic", "tif", "tiff", "mp3", "m4a", "wav", "flac", "mp4", "mov", "mkv", "avi", "webm",
		"zip", "tar", "tgz", "7z", "rar", "iso", "dmg", "exe", "dll", "woff", "woff2", "ttf":
		return true
	}
	return false
}
