use hangtime_loops::Log;

use crate::fitted::{blaze_log, fitted};

#[test]
fn a_log_reads_the_same_as_a_spreadsheet_saves_it() {
    let clean = blaze_log();
    let quoted: String = clean.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("sep=;\n{}", clean.replace(',', ";").replace('.', ",")),
        clean.replace(',', "\t"),
        clean.replace(',', " , ").replace("time", "Time"),
        clean.replace(",1\n", ",TRUE\n").replace(",0\n", ",False\n"),
        format!("My game,,,\n\n{},,,,,\n", clean.replace('\n', ",\n")),
        quoted.replace('.', ","),
        format!("{clean}30.03,5"),
    ] {
        assert!(Log::from_csv(&saved) == Log::from_csv(&clean), "{}", &saved[..80]);
    }
}

#[test]
fn marks_between_thousands_are_passed_over() {
    let log = |x: &str, mark: &str| {
        Log::from_csv(&format!("time;x;y;left;right;jump\n0;0;0;0;0;0\n0{mark}1;{x};0;0;0;0\n"))
    };
    assert_eq!(log("1,234.5", ".").unwrap(), log("1234.5", ".").unwrap());
    assert_eq!(log("1.234,5", ",").unwrap(), log("1234.5", ".").unwrap());
    assert!(log("12,5", ".").is_err());
}

#[test]
fn a_bad_log_is_refused_with_its_cause() {
    let header = "time,x,y,left,right,jump\n";
    for (text, cause) in [
        (String::new(), "is empty"),
        ("time,x,y,jump\n0,0,0,0\n".into(), "has no column left, right"),
        (format!("{header}0,0,0,0,0,0\n"), "fewer than two rows"),
        (format!("{header}0,0,NaN,0,0,0\n"), "line 2: y must be a number, not \"NaN\""),
        (format!("{header}0,0,0,0,0,2\n"), "line 2: jump must be 0 or 1"),
        (format!("{header}1,0,0,0,0,0\n0,0,0,0,0,0\n"), "line 3: time goes back"),
        (format!("{header}0,0,0,0,0,0\n17,0,0,0,0,0\n"), "give time in seconds"),
    ] {
        let error = fitted(&text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
