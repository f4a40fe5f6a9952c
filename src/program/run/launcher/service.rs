//! The life of a launcher: it carries out requests until the runner hangs up, and then cleans up.

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::supervisor::Supervisor;
use crate::base::display::escape::printable;
use crate::base::sys::temporary::{is_temporary, remove_all};
use crate::program::build::cache::remove_abandoned;
use crate::program::run::protocol::{Request, send};

pub fn serve() -> Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let folder = PathBuf::from(std::env::args_os().nth(2).unwrap_or_default());
    // The folder is removed at the end, so it must not be just any.
    ensure!(is_temporary(&folder), "only gridrace itself starts a launcher");
    let mut supervisor = Supervisor::new(&socket, &folder)?;
    for line in BufReader::new(&socket).lines().map_while(Result::ok) {
        let request: Request = serde_json::from_str(&line)?;
        let reply = supervisor.run(&request).map_err(|error| explain(&request, &error));
        if send(&socket, &reply).is_err() {
            if let Some(build) = &request.build {
                remove_abandoned(build);
            }
            break;
        }
    }
    // A runner that was killed cannot do this.
    remove_all(&folder);
    Ok(())
}

fn explain(request: &Request, error: &io::Error) -> String {
    let program = &request.words[0];
    let mut message = format!("cannot run `{}`: {error}", printable(program));
    if error.kind() == ErrorKind::NotFound && Path::new(program).exists() {
        message.push_str("; check its #! line, which must not end as in Windows");
    }
    message
}
