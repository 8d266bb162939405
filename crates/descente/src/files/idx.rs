//! Labelled images, read from IDX files.

use super::data_file;
use crate::objective::network::{CLASSES, Digits, PIXELS, SIDE};
use crate::text::error::{bail, error};
use crate::text::notation::count;
use crate::{Result, files, input, limits};
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

impl Digits {
    /// MNIST's 60 000 training images: `Digits::train()?`.
    pub fn train() -> Result<Self> {
        static LOADED: OnceLock<Digits> = OnceLock::new();
        Self::mnist("train", &LOADED)
    }

    /// MNIST's 10 000 test images, which training never sees: `Digits::test()?`.
    pub fn test() -> Result<Self> {
        static LOADED: OnceLock<Digits> = OnceLock::new();
        Self::mnist("t10k", &LOADED)
    }

    fn mnist(part: &str, loaded: &OnceLock<Self>) -> Result<Self> {
        if let Some(digits) = loaded.get() {
            return Ok(digits.clone());
        }
        let file = |kind: &str| data_file(&format!("mnist/{part}-{kind}-ubyte.gz"));
        let digits = Self::load(file("images-idx3"), file("labels-idx1"))?;
        Ok(loaded.get_or_init(|| digits).clone())
    }

    /// Another set of the same shape, from its two IDX files:
    /// `Digits::load(data_file("mnist/t10k-images-idx3-ubyte.gz"), data_file("mnist/t10k-labels-idx1-ubyte.gz"))?`.
    ///
    /// Fashion-MNIST is one. A file whose name ends in `.gz` is read as gzip.
    pub fn load(images: impl AsRef<Path>, labels: impl AsRef<Path>) -> Result<Self> {
        Self::read(images.as_ref(), labels.as_ref())
    }

    fn read(images_path: &Path, labels_path: &Path) -> Result<Self> {
        let (images, size) = Idx::open(images_path, &[SIDE, SIDE])?;
        let (label_file, label_count) = Idx::open(labels_path, &[])?;
        if label_count != size {
            let (size, label_count) = (count(size), count(label_count));
            bail!(
                "Il y a {size} images mais {label_count} étiquettes : ces deux fichiers ne vont pas ensemble.",
                "There are {size} images but {label_count} labels: these two files do not belong together."
            );
        }
        let labels = label_file.content(size)?;
        if let Some(label) = labels.iter().find(|&&label| usize::from(label) >= CLASSES) {
            bail!(
                "{labels_path:?} contient l'étiquette {label} : le réseau ne connaît que 0 à 9.",
                "{labels_path:?} holds the label {label}: the network knows only 0 to 9."
            );
        }

        Ok(Self::new(images.content(size * PIXELS)?, labels))
    }
}

/// An IDX file of bytes, being read.
struct Idx<'a> {
    path: &'a Path,
    bytes: Box<dyn Read>,
}

impl<'a> Idx<'a> {
    /// Opens a file whose items have this shape, and says how many it holds.
    fn open(path: &'a Path, shape: &[usize]) -> Result<(Self, usize)> {
        let raw = std::io::Cursor::new(files::read(path)?);
        let gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let bytes: Box<dyn Read> = if gzipped { Box::new(flate2::bufread::GzDecoder::new(raw)) } else { Box::new(raw) };
        let mut file = Self { path, bytes };
        if file.word()? != 0x801 + shape.len() {
            bail!(
                "{path:?} n'est pas le fichier IDX attendu : donnez les images, puis les étiquettes, avec un nom en .gz s'il est compressé.",
                "{path:?} is not the expected IDX file: give the images, then the labels, with a name in .gz if it is compressed."
            );
        }
        let size = file.word()?;
        let found = shape.iter().map(|_| file.word()).collect::<Result<Vec<_>>>()?;
        if found != shape {
            bail!(
                "Les images de {path:?} font {} × {} pixels : le réseau en attend 28 × 28.",
                "The images in {path:?} are {} × {} pixels: the network expects 28 × 28.",
                found[0],
                found[1]
            );
        }
        Ok((file, input::length("images", size as f64, limits::IMAGES)?))
    }

    fn word(&mut self) -> Result<usize> {
        let mut word = [0; 4];
        self.fill(&mut word)?;
        Ok(u32::from_be_bytes(word) as usize)
    }

    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        self.bytes.read_exact(buffer).map_err(|fault| self.damaged(&fault))
    }

    /// Reads `size` bytes, then on to the end, which is where gzip checks its checksum.
    fn content(mut self, size: usize) -> Result<Vec<u8>> {
        let mut content = vec![0; size];
        self.fill(&mut content)?;
        match self.bytes.read(&mut [0]) {
            Ok(0) => Ok(content),
            Ok(_) => Err(self.damaged(&std::io::ErrorKind::InvalidData.into())),
            Err(fault) => Err(self.damaged(&fault)),
        }
    }

    fn damaged(&self, fault: &std::io::Error) -> crate::Error {
        let path = self.path;
        if fault.kind() == std::io::ErrorKind::UnexpectedEof {
            error!("{path:?} est tronqué : téléchargez-le de nouveau.", "{path:?} is truncated: download it again.")
        } else {
            error!(
                "{path:?} est endommagé, ou son nom finit par .gz sans qu'il soit compressé.",
                "{path:?} is damaged, or its name ends in .gz although it is not compressed."
            )
        }
    }
}
