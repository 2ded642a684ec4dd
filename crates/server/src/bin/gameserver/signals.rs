use anyhow::Result;
use crossbeam_channel::{Receiver, bounded};

/// Gives a channel that hears of SIGINT, SIGTERM and, except under `nohup`, SIGHUP.
#[cfg(unix)]
pub fn watch() -> Result<Receiver<()>> {
    let (signal, signalled) = bounded(1);
    let is_under_nohup = ignore(libc::SIGHUP);
    ctrlc::set_handler(move || _ = signal.try_send(()))?;
    if is_under_nohup {
        ignore(libc::SIGHUP);
    }
    // A write past the file-size limit then fails as on a full disk, and kills nobody.
    ignore(libc::SIGXFSZ);
    Ok(signalled)
}

#[cfg(windows)]
pub fn watch() -> Result<Receiver<()>> {
    let (signal, signalled) = bounded(1);
    crate::windows::on_console_event(signal)?;
    Ok(signalled)
}

/// Says whether the signal was ignored already.
#[cfg(unix)]
#[allow(unsafe_code, reason = "std has no way to ignore a signal")]
fn ignore(signal: libc::c_int) -> bool {
    // SAFETY: this installs no handler, so no code of ours runs in one.
    unsafe { libc::signal(signal, libc::SIG_IGN) == libc::SIG_IGN }
}
