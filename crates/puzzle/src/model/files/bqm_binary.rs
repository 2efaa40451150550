//! dimod's `BinaryQuadraticModel.to_file()`, versions 1 and 2. All numbers are little-endian.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Models, keywords};
use crate::model::ModelFile;
use crate::model::limits::check_size;
use crate::scan::check_weight;
use crate::{Contents, Fit, Objective, Source, TextError};

const MAGIC: &[u8] = b"DIMODBQM";
/// dimod's constrained, discrete and general quadratic models.
const OTHER_MAGICS: [&[u8]; 3] = [b"DIMODCQM", b"DIMODDQM", b"DIMODQM"];
const CUT_SHORT: &str = "the data ends early. Copy the file again, as bytes and not as text.";

#[derive(Deserialize)]
struct Header {
    /// The variables, then the pairs.
    shape: [usize; 2],
    dtype: FloatType,
    itype: IndexType,
    ntype: IndexType,
    vartype: String,
    variables: Variables,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum FloatType {
    Float32,
    Float64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum IndexType {
    #[serde(alias = "uint32")]
    Int32,
    #[serde(alias = "uint64")]
    Int64,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Variables {
    /// Version 1 has the labels in its header.
    Listed(Vec<Value>),
    /// Version 2 says whether they follow the biases. If not, they count from 0.
    Follow(bool),
}

pub(super) fn fit(source: Source) -> Fit {
    Fit::sure_if(OTHER_MAGICS.iter().chain([&MAGIC]).any(|magic| source.bytes.starts_with(magic)))
}

pub(super) fn read(source: Source) -> Models {
    let Some(rest) = source.bytes.strip_prefix(MAGIC) else {
        return Err(TextError::whole(
            "This is not one of dimod’s binary quadratic models. Convert it to one, as \
             dimod.cqm_to_bqm does, and save that with to_file.",
        ));
    };
    let model = model_of(&mut Bytes { rest });
    model.map(Contents::one).map_err(|cause| TextError::whole(format!("In the BQM file, {cause}")))
}

fn model_of(bytes: &mut Bytes) -> Result<ModelFile, String> {
    let [major, minor] = bytes.take()?;
    if !matches!(major, 1 | 2) {
        return Err(format!("the version is {major}.{minor}; versions 1 and 2 can be read."));
    }
    let header: Header = bytes.json()?;
    let [variables, _] = header.shape;
    check_size(variables)?;
    let terms = terms_of(bytes, &header)?;
    let labels = match header.variables {
        Variables::Listed(labels) => labels,
        Variables::Follow(false) => (0..variables).map(Value::from).collect(),
        Variables::Follow(true) if bytes.take()? == *b"VARS" => bytes.json()?,
        Variables::Follow(true) => return Err("the labels are not where they should be.".into()),
    };
    if labels.len() != variables {
        return Err(format!("there are {} labels for {variables} variables.", labels.len()));
    }
    let labels = Some(labels.iter().map(Value::to_string).collect());
    Ok(ModelFile { labels, ..ModelFile::from_terms(terms, keywords::are_spins(&header.vartype)?) })
}

/// The offset; each variable's bias and where its neighbours start; then all those neighbours, so
/// that each pair comes twice.
fn terms_of(bytes: &mut Bytes, header: &Header) -> Result<Objective, String> {
    let [variables, pairs] = header.shape;
    let mismatch = || String::from("the lists of neighbours do not match the header.");
    let mut terms = Objective { constant: bytes.weight(header.dtype)?, ..Objective::default() };
    let mut starts = Vec::new();
    for _ in 0..variables {
        starts.push(bytes.index(header.ntype)?);
        terms.linear.push(bytes.weight(header.dtype)?);
    }
    starts.push((pairs as u64).saturating_mul(2));
    for (variable, span) in (0..).zip(starts.windows(2)) {
        for _ in 0..span[1].checked_sub(span[0]).ok_or_else(mismatch)? {
            let neighbour = bytes.index(header.itype)?;
            let weight = bytes.weight(header.dtype)?;
            if neighbour < variable.into() {
                terms.pairs.push((variable, neighbour as u32, weight));
            }
        }
    }
    if terms.pairs.len() == pairs { Ok(terms) } else { Err(mismatch()) }
}

struct Bytes<'a> {
    rest: &'a [u8],
}

impl Bytes<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or(CUT_SHORT)?;
        self.rest = rest;
        Ok(*taken)
    }

    fn index(&mut self, width: IndexType) -> Result<u64, String> {
        Ok(match width {
            IndexType::Int32 => u32::from_le_bytes(self.take()?).into(),
            IndexType::Int64 => u64::from_le_bytes(self.take()?),
        })
    }

    fn weight(&mut self, width: FloatType) -> Result<f64, String> {
        check_weight(match width {
            FloatType::Float32 => f32::from_le_bytes(self.take()?).into(),
            FloatType::Float64 => f64::from_le_bytes(self.take()?),
        })
    }

    /// JSON that follows its own length.
    fn json<T: DeserializeOwned>(&mut self) -> Result<T, String> {
        let length = u32::from_le_bytes(self.take()?);
        let json = self.rest.split_off(..length as usize).ok_or(CUT_SHORT)?;
        serde_json::from_slice(json).map_err(|error| format!("a section is damaged ({error})."))
    }
}
