// Package dataset makes people's trials and networks' stimuli out of frames and pictures. It parses no file itself.
//
// The trials are those of Flesch, Balaguer, Dekker, Nili and Summerfield (2018), or a researcher's
// own. However the rewards were counterbalanced, everyone comes out in one frame of reference: that of
// [task.Cardinal], [task.Diagonal] or a design found from the trials.
//
// Levels are counted from the point where the tasks' boundaries meet. Even steps become …, −1, 0, 1, …
// or …, −1, 1, 3, …, and uneven ones keep their unit. If one feature reaches over three times as far
// as the other, each is rescaled to reach 2. Slopes need three levels, congruency needs tasks that
// agree on some stimuli and conflict on others, and the psychophysical model needs five stimuli.
//
// Where a file has a row for each screen, rows of one condition in a regular pattern, of which one is
// never answered, are one trial. A column experiment splits a file if it tells people with one ID
// apart.
//
// It may import task and frame.
package dataset
