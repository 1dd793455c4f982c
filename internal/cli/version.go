package cli

import "runtime/debug"

// The release and the Python package take their version from this line.
const version = "1.1.0"

// commit is set by the linker in a release. Otherwise Go may have noted it.
var commit string

func versionLine() string {
	revision := commit
	if info, ok := debug.ReadBuildInfo(); ok && revision == "" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				revision = setting.Value
			}
		}
	}
	if revision == "" {
		return "inarow " + version
	}
	return "inarow " + version + " (commit " + revision[:min(len(revision), 12)] + ")"
}
