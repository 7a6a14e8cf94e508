package vault

import (
	"strings"
)

// Everywhere is the ID of the task that every other task reads. Each user has their own.
const Everywhere = "*"

// everywhereName starts the names of those vaults. No label leads to it, and every system allows it in a file's name.
const everywhereName = "@everywhere"

// NameOf returns the name under which a [Store] keeps a user's vault of a task. That is the task's ID, except for
// [Everywhere]. The owner is the user "".
func NameOf(task, user string) string {
	if task != Everywhere {
		return task
	}
	return strings.TrimSuffix(everywhereName+"-"+user, "-")
}

// SplitName undoes [NameOf]. The user is empty for any other task than [Everywhere].
func SplitName(name string) (task, user string) {
	user, isUsers := strings.CutPrefix(name, everywhereName+"-")
	switch {
	case name == everywhereName:
		return Everywhere, ""
	case isUsers && isID(user):
		return Everywhere, user
	}
	return name, ""
}

func isEverywhere(name string) bool {
	task, _ := SplitName(name)
	return task == Everywhere && name != Everywhere
}
