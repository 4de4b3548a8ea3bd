package pdf

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
)

// Many published files are encrypted with an empty password, and any viewer
// opens them without asking. This is the standard security handler (ISO 32000-2,
// 7.6.4) for that password alone; a file that needs another is refused.

const passwordPadding = "\x28\xbf\x4e\x5e\x4e\x75\x8a\x41\x64\x00\x4e\x56\xff\xfa\x01\x08" +
	"\x2e\x2e\x00\xb6\xd0\x68\x3e\x80\x2f\x0c\xa9\xfe\x64\x53\x69\x7a"

func (f *file) setUpDecryption() error {
	if f.trailer["Encrypt"] == nil {
		return nil
	}
	settings := as[dict](f, f.trailer["Encrypt"])
	revision, method := int(f.number(settings["R"], 0)), name("V2")
	if f.number(settings["V"], 0) >= 4 {
		method = as[name](f, as[dict](f, as[dict](f, settings["CF"])[as[name](f, settings["StmF"])])["CFM"])
	}
	var key []byte
	switch {
	case as[name](f, settings["Filter"]) != "Standard":
	case revision >= 5:
		key = modernKey([]byte(as[string](f, settings["U"])), []byte(as[string](f, settings["UE"])), revision)
	default:
		key = f.legacyKey(settings, revision)
	}
	if key == nil {
		return ErrEncrypted
	}
	f.decrypt = func(s *stream) string {
		switch method {
		case "V2":
			return string(applyRC4(objectKey(key, s, ""), []byte(s.raw)))
		case "AESV2":
			return decryptAES(objectKey(key, s, "sAlT"), []byte(s.raw))
		case "AESV3":
			return decryptAES(key, []byte(s.raw))
		}
		return s.raw
	}
	return nil
}

// legacyKey is algorithms 2 and 6. It returns nil if the password is not empty.
func (f *file) legacyKey(settings dict, revision int) []byte {
	owner, user, id := as[string](f, settings["O"]), as[string](f, settings["U"]), ""
	ids := as[array](f, f.trailer["ID"])
	if len(ids) > 0 {
		id = as[string](f, ids[0])
	}
	if len(owner) < 32 || len(user) < 16 {
		return nil
	}
	seed := binary.LittleEndian.AppendUint32([]byte(passwordPadding+owner[:32]), uint32(int64(f.number(settings["P"], 0))))
	seed = append(seed, id...)
	if revision >= 4 && f.resolve(settings["EncryptMetadata"]) == false {
		seed = append(seed, "\xff\xff\xff\xff"...)
	}
	sum, length, check, rounds := md5.Sum(seed), 5, []byte(passwordPadding), 1
	if revision >= 3 {
		length = min(max(int(f.number(settings["Length"], 40))/8, 5), 16)
		if revision == 4 {
			length = 16
		}
		for range 50 {
			sum = md5.Sum(sum[:length])
		}
		digest := md5.Sum([]byte(passwordPadding + id))
		check, rounds = digest[:], 20
	}
	for round := range byte(rounds) {
		roundKey := sum
		for i := range roundKey {
			roundKey[i] ^= round
		}
		applyRC4(roundKey[:length], check)
	}
	if string(check[:16]) != user[:16] {
		return nil
	}
	return sum[:length]
}

func objectKey(key []byte, s *stream, salt string) []byte {
	seed := append(bytes.Clone(key), byte(s.number), byte(s.number>>8), byte(s.number>>16), byte(s.generation), byte(s.generation>>8))
	sum := md5.Sum(append(seed, salt...))
	return sum[:min(len(key)+5, 16)]
}

// modernKey is algorithm 2.A. It returns nil if the password is not empty.
func modernKey(user, wrappedKey []byte, revision int) []byte {
	if len(user) < 48 || len(wrappedKey) < 32 || !bytes.Equal(hardenedHash(user[32:40], revision), user[:32]) {
		return nil
	}
	cipher.NewCBCDecrypter(newAES(hardenedHash(user[40:48], revision)), make([]byte, aes.BlockSize)).CryptBlocks(wrappedKey, wrappedKey[:32])
	return wrappedKey[:32]
}

// hardenedHash is algorithm 2.B.
func hardenedHash(salt []byte, revision int) []byte {
	first := sha256.Sum256(salt)
	key := first[:]
	for round, done := 1, revision == 5; !done; round++ {
		block := bytes.Repeat(key, 64)
		cipher.NewCBCEncrypter(newAES(key[:16]), key[16:32]).CryptBlocks(block, block)
		remainder := 0
		for _, c := range block[:16] {
			remainder += int(c)
		}
		hash := sha256.New()
		switch remainder % 3 {
		case 1:
			hash = sha512.New384()
		case 2:
			hash = sha512.New()
		}
		hash.Write(block)
		key, done = hash.Sum(nil), round >= 64 && int(block[len(block)-1]) <= round-32
	}
	return key[:32]
}

// newAES and applyRC4 panic on a key of the wrong length, which only a file that
// pairs a cipher with the wrong revision can cause.
func newAES(key []byte) cipher.Block {
	block, err := aes.NewCipher(key)
	if err != nil {
		panic(err)
	}
	return block
}

func applyRC4(key, data []byte) []byte {
	c, err := rc4.NewCipher(key)
	if err != nil {
		panic(err)
	}
	c.XORKeyStream(data, data)
	return data
}

func decryptAES(key, data []byte) string {
	if len(data) < 2*aes.BlockSize || len(key) < 16 {
		return ""
	}
	text := data[aes.BlockSize : len(data)-len(data)%aes.BlockSize]
	cipher.NewCBCDecrypter(newAES(key), data[:aes.BlockSize]).CryptBlocks(text, text)
	return string(text[:len(text)-min(int(text[len(text)-1]), aes.BlockSize)])
}
