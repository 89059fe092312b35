package dataset

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
)

// ErrUnavailable means that the human data is not in the data folder and could
// not be downloaded. The error that wraps it says how to get the data.
var ErrUnavailable = errors.New("the human data is not available")

const (
	authorsRepository = "https://raw.githubusercontent.com/TimoFlesch/Flesch_etal_2018/" +
		"eb84270a2e3adcb96baa45952bf43b364d1677ac/"
	downloadTimeout = 2 * time.Minute
)

// A source is a file to download.
type source struct{ url, sha256 string }

func authorsSource(experiment string) (source, error) {
	switch experiment {
	case "1a":
		return source{
			url:    authorsRepository + "Data/Exp1a/allData/allData_exp1a.mat",
			sha256: "73ea5ba2cf2146491a4c6bfa2a69956b3abc055c613f65284fa5fa99b0edcace",
		}, nil
	case "1b":
		return source{
			url:    authorsRepository + "Data/Exp1b/allData/allData_exp1b.mat",
			sha256: "8357f3f227032149b85e748810d241f6844ff020519e43e68b32adf157f4fadf",
		}, nil
	case "2a":
		return source{
			url:    authorsRepository + "Data/Exp2a/data_main/allData/allData_exp2a.mat",
			sha256: "57a989a39b08b68bfe7e550f4a9bfbbc9005ae9634cf0bb09fe7f4632af31701",
		}, nil
	case "2b":
		return source{
			url:    authorsRepository + "Data/Exp2b/data_main/allData/allData_exp2b.mat",
			sha256: "373a1c6f9e3753f02e5d1baaeb9257c0e4fa2de70347bb991da108ee4d76ee11",
		}, nil
	}
	return source{}, fmt.Errorf("unknown experiment %q: choose 1a, 1b, 2a or 2b", experiment)
}

// Humans returns experiment "1a", "1b", "2a" or "2b" of Flesch et al. (2018).
// It reads the authors' file from the folder HEBBKIT_DATA (by default "data"),
// downloading it first if it is absent and HEBBKIT_OFFLINE is not set.
//
// Participants are numbered from "1". The groups are blocked200, blocked20,
// blocked2 and interleaved. A response later than 5 s is Missed.
func Humans(experiment string) (*Experiment, error) {
	experiment = strings.ToLower(experiment)
	s, err := authorsSource(experiment)
	if err != nil {
		return nil, err
	}
	file, err := s.obtain(downloadTimeout)
	if err != nil {
		return nil, err
	}
	e, err := readAuthors(file)
	if err != nil {
		return nil, fmt.Errorf("%w (delete the file to have it downloaded again)", err)
	}
	e.Name = experiment
	return e, nil
}

func (s source) obtain(timeout time.Duration) (string, error) {
	return fetch.File{URL: s.url, SHA256: s.sha256, Absent: ErrUnavailable}.Obtain(timeout)
}
