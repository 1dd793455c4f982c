package row

import "testing"

func TestCellsStayText(t *testing.T) {
	got := string(CSVLine([]string{"=1+1", "@x", "-2+3", "+cmd", "-inf", "+1 =2", "-2", "- -1 >=2 ~+5", "a,\"b\""}))
	if want := `'=1+1,'@x,'-2+3,'+cmd,'-inf,'+1 =2,-2,- -1 >=2 ~+5,"a,""b"""` + "\n"; got != want {
		t.Errorf("got %s", got)
	}
}
