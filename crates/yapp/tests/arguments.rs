//! The command line. Nothing is sent, and a lax parser could read no address here as anything
//! but loopback.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

/// Exit status, standard output and standard error.
fn yapp(arguments: &[impl AsRef<OsStr>]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_yapp")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn anything_but_four_decimal_numbers_is_a_bad_hostname() {
    let text = [
        "127.0.1",
        "127.0.0.256",
        "127.0.0.01",
        "127.0.0.1.",
        "127.0.0.1.1",
        "127..0.1",
        "0x7f.0.0.1",
        "2130706433",
        "+127.0.0.1",
        "-127.0.0.1",
        " 127.0.0.1",
        "127.0.0.1\n",
        "127.0.0.1:80",
        "127.0.0.１",
        "localhost",
        "::1",
        "-",
        "",
    ];
    let not_utf8 = [&b"127.0.0.\xff"[..], b"-\xff"].map(OsStr::from_bytes);
    for address in text.map(OsStr::new).into_iter().chain(not_utf8) {
        let (status, stdout, _) = yapp(&[address]);
        assert_eq!((status, &*stdout), (2, "Bad hostname\n"), "{address:?}");
    }
}

#[test]
fn wait_may_be_a_fraction_and_stand_on_either_side() {
    for arguments in [&["-W", "0.25", "::1"][..], &["-W.5", "::1"], &["::1", "-W", "2"]] {
        assert_eq!(yapp(arguments), (2, "Bad hostname\n".into(), "".into()), "{arguments:?}");
    }
}

#[test]
fn wait_must_be_a_positive_number() {
    for wait in ["0", "-1", "nan", "inf", "1e99", "soon", ""] {
        let (status, stdout, stderr) = yapp(&["-W", wait, "::1"]);
        assert_eq!((status, &*stdout), (2, ""), "{wait}");
        assert!(stderr.contains("positive number of seconds"), "{stderr}");
    }
}

#[test]
fn wrong_usage_is_explained_on_standard_error() {
    for (arguments, reason) in [
        (&[][..], "expected an address"),
        (&["::1", "::1"], "expected one address"),
        (&["-W"], "'-W'"),
        (&["-c", "1", "::1"], "'-c'"),
    ] {
        let (status, _, stderr) = yapp(arguments);
        assert_eq!(status, 2);
        assert!(stderr.contains(reason), "{stderr}");
    }
}

#[test]
fn help_has_examples() {
    let (status, stdout, _) = yapp(&["--help"]);
    assert_eq!(status, 0);
    assert!(stdout.contains("Examples:\n  yapp 127.0.0.1"), "{stdout}");
}

#[test]
fn version_names_the_program() {
    let line = format!("yapp {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(yapp(&["--version"]), (0, line, "".into()));
}
