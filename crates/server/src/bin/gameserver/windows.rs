//! What a console program must do for itself on Windows.
#![allow(unsafe_code, reason = "std has no calls for the console")]

use crossbeam_channel::Sender;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::thread;
use windows_sys::Win32::System::Console::{GetConsoleProcessList, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

static STOP: OnceLock<Sender<()>> = OnceLock::new();

/// Makes Ctrl-C, closing the console and logging off each send on `stop`.
pub fn on_console_event(stop: Sender<()>) -> io::Result<()> {
    let _ = STOP.set(stop);
    // SAFETY: `handle` has the signature that Windows expects, and lives as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Runs on a thread of its own. When the console is closing, Windows ends the process as soon as
/// this returns, so it never does: the main thread ends the process once all is saved.
extern "system" fn handle(_event: u32) -> BOOL {
    if let Some(stop) = STOP.get() {
        let _ = stop.try_send(());
    }
    loop {
        thread::park();
    }
}

/// After a double click the console is this program's alone.
pub fn has_own_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the buffer has room for the two IDs that it is said to have.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    count == 1 && io::stdin().is_terminal()
}

/// Such a console would vanish with its message.
pub fn keep_console_open() {
    if has_own_console() {
        let _ = writeln!(io::stderr(), "Press Enter to close this window.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}
