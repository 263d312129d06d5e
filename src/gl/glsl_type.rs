//! GLSL's types, as the driver reports them.

use glow::*;
use std::fmt;

/// What a type is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GlslType {
    /// A scalar, a vector, which is one column, or a matrix.
    Numbers {
        scalar: Scalar,
        rows: usize,
        columns: usize,
    },
    /// It reads the texture on one target of its unit.
    Sampler {
        target: u32,
        scalar: Scalar,
        is_shadow: bool,
    },
    Other,
}

/// Each with 1 to 4 rows.
const VECTORS: [(Scalar, [u32; 4]); 4] = [
    (Scalar::Float, [FLOAT, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4]),
    (Scalar::Int, [INT, INT_VEC2, INT_VEC3, INT_VEC4]),
    (Scalar::Uint, [UNSIGNED_INT, UNSIGNED_INT_VEC2, UNSIGNED_INT_VEC3, UNSIGNED_INT_VEC4]),
    (Scalar::Bool, [BOOL, BOOL_VEC2, BOOL_VEC3, BOOL_VEC4]),
];
/// With 2 to 4 columns, each of 2 to 4 rows.
const MATRICES: [[u32; 3]; 3] = [
    [FLOAT_MAT2, FLOAT_MAT2x3, FLOAT_MAT2x4],
    [FLOAT_MAT3x2, FLOAT_MAT3, FLOAT_MAT3x4],
    [FLOAT_MAT4x2, FLOAT_MAT4x3, FLOAT_MAT4],
];
/// A target, the end of its samplers' names, and those for floats, ints, uints and shadows.
#[rustfmt::skip]
const SAMPLERS: [(u32, &str, [u32; 4]); 6] = [
    (TEXTURE_2D, "2D", [SAMPLER_2D, INT_SAMPLER_2D, UNSIGNED_INT_SAMPLER_2D, SAMPLER_2D_SHADOW]),
    (TEXTURE_CUBE_MAP, "Cube", [SAMPLER_CUBE, INT_SAMPLER_CUBE, UNSIGNED_INT_SAMPLER_CUBE, SAMPLER_CUBE_SHADOW]),
    (TEXTURE_2D_ARRAY, "2DArray", [SAMPLER_2D_ARRAY, INT_SAMPLER_2D_ARRAY, UNSIGNED_INT_SAMPLER_2D_ARRAY, SAMPLER_2D_ARRAY_SHADOW]),
    (TEXTURE_3D, "3D", [SAMPLER_3D, INT_SAMPLER_3D, UNSIGNED_INT_SAMPLER_3D, NONE]),
    (TEXTURE_BUFFER, "Buffer", [SAMPLER_BUFFER, INT_SAMPLER_BUFFER, UNSIGNED_INT_SAMPLER_BUFFER, NONE]),
    (TEXTURE_2D_MULTISAMPLE, "2DMS", [SAMPLER_2D_MULTISAMPLE, INT_SAMPLER_2D_MULTISAMPLE, UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE, NONE]),
];

impl GlslType {
    pub fn from_gl(constant: u32) -> Self {
        let index_in = |types: &[u32]| types.iter().position(|&other| other == constant);
        let vector = VECTORS
            .iter()
            .find_map(|(scalar, types)| Some(Self::vector(*scalar, index_in(types)? + 1)));
        let matrix = (2..).zip(&MATRICES).find_map(|(columns, types)| {
            Some(Self::Numbers { scalar: Scalar::Float, rows: index_in(types)? + 2, columns })
        });
        let sampler = SAMPLERS.iter().find_map(|&(target, _, types)| {
            let index = index_in(&types)?;
            Some(Self::Sampler { target, scalar: VECTORS[index % 3].0, is_shadow: index == 3 })
        });
        vector.or(matrix).or(sampler).unwrap_or(Self::Other)
    }

    pub fn vector(scalar: Scalar, rows: usize) -> Self {
        Self::Numbers { scalar, rows, columns: 1 }
    }

    /// How many 32-bit numbers a value has. A sampler's value is the number of its unit.
    pub fn words(self) -> usize {
        if let Self::Numbers { rows, columns, .. } = self { rows * columns } else { 1 }
    }
}

impl Scalar {
    /// Its name, and what the names of its vectors and samplers start with.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Float => ("a float", "a "),
            Self::Int => ("an int", "an i"),
            Self::Uint => ("a uint", "a u"),
            Self::Bool => ("a bool", "a b"),
        }
    }
}

impl fmt::Display for GlslType {
    /// The type as a sentence would name it.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Numbers { scalar, rows: 1, columns: 1 } => formatter.write_str(scalar.names().0),
            Self::Numbers { scalar, rows, columns: 1 } => {
                write!(formatter, "{}vec{rows}", scalar.names().1)
            }
            Self::Numbers { rows, columns, .. } if rows == columns => {
                write!(formatter, "a mat{rows}")
            }
            Self::Numbers { rows, columns, .. } => write!(formatter, "a mat{columns}x{rows}"),
            Self::Sampler { target, scalar, is_shadow } => {
                let shape = SAMPLERS.iter().find(|row| row.0 == target).map_or("", |row| row.1);
                write!(
                    formatter,
                    "{}sampler{shape}{}",
                    scalar.names().1,
                    if is_shadow { "Shadow" } else { "" }
                )
            }
            Self::Other => formatter.write_str("a type that these wrappers lack"),
        }
    }
}
