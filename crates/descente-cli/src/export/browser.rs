//! Printing a page to PDF with the browser that is installed.

use anyhow::{Context, Result, bail};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const NAMES: [&str; 9] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];
const QUIET: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // A page needs no network, and one from somebody else's notebook is given none.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
    "--no-pdf-header-footer",
];
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Browser(PathBuf);

impl Browser {
    pub fn find() -> Result<Self> {
        let found = match std::env::var_os("DESCENTE_BROWSER") {
            Some(chosen) => which::which(chosen).ok(),
            None => NAMES.into_iter().find_map(|name| which::which(name).ok()),
        };
        found.map(Self).context("a PDF needs Chromium, Chrome or Edge: install one (`sudo apt install chromium`), or give its path in DESCENTE_BROWSER")
    }

    pub fn print(&self, html: &[u8]) -> Result<Vec<u8>> {
        // Ubuntu's Chromium is a snap, which sees neither the temporary folder nor hidden ones.
        let mut places = dirs::home_dir().into_iter().chain([std::env::temp_dir()]);
        let folder = places.find_map(|place| tempfile::TempDir::with_prefix_in("descente-print-", place).ok());
        let folder = folder.context("cannot write in the home folder, nor in the temporary one")?;
        let (page, pdf, log) =
            (folder.path().join("page.html"), folder.path().join("page.pdf"), folder.path().join("log"));
        fs::write(&page, html)?;
        let mut browser = Command::new(&self.0);
        browser.args(QUIET).arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        // Chromium will not start as root with its sandbox on.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&page.metadata()?) == 0 {
            browser.arg("--no-sandbox");
        }
        browser.arg(format!("--print-to-pdf={}", pdf.display())).arg(&page);
        let mut child = browser.stdin(Stdio::null()).stdout(Stdio::null()).stderr(fs::File::create(&log)?).spawn()?;
        if child.wait_timeout(PATIENCE)?.is_none() {
            child.kill()?;
            child.wait()?;
            bail!("{} did not finish printing in {} s", self.0.display(), PATIENCE.as_secs());
        }
        let complaint = || fs::read_to_string(&log).unwrap_or_default().lines().last().unwrap_or_default().to_owned();
        fs::read(&pdf).with_context(|| format!("{} made no PDF ({})", self.0.display(), complaint()))
    }
}
