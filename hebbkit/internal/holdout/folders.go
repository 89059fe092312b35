package holdout

import (
	"path"
	"slices"
)

// InFolders marks each file by the innermost of its folders that names a part, and returns its other folders.
//
// If classes is true, the other folders name classes, and so may one such as train. It is taken
// for a class if it holds no folder and has a neighbour with an ordinary name.
func InFolders(files []string, classes bool) (marks []Part, others [][]string) {
	parts := map[string]Part{}
	holdsFolders, holdsClasses := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		for _, folder := range foldersOf(file) {
			if _, seen := parts[folder]; seen {
				continue
			}
			parts[folder] = Named(path.Base(folder))
			holdsFolders[path.Dir(folder)] = true
			if parts[folder] == Unmarked {
				holdsClasses[path.Dir(folder)] = true
			}
		}
	}
	marks = make([]Part, len(files))
	others = make([][]string, len(files))
	for i, file := range files {
		for _, folder := range foldersOf(file) {
			isClass := classes && !holdsFolders[folder] && holdsClasses[path.Dir(folder)]
			if isClass || parts[folder] == Unmarked {
				others[i] = append(others[i], path.Base(folder))
			} else {
				marks[i] = parts[folder]
			}
		}
	}
	return marks, others
}

// foldersOf lists the paths of the folders that a file is in, from the outermost.
func foldersOf(file string) (folders []string) {
	for folder := path.Dir(file); path.Dir(folder) != folder; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	slices.Reverse(folders)
	return folders
}
